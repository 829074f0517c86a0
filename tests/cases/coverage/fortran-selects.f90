! ABOUT: Each kind of select has one outcome for each case, and one for a missing default.
! PLUGIN: lines
! ONLY: gcc
module shapes
  implicit none
  type :: shape
  end type
  type, extends(shape) :: polygon
  end type
  type, extends(polygon) :: square
  end type
  integer :: n = 0
contains
  subroutine by_type(x)
    class(*) :: x
    n = abs(n) ! gfortran does not optimise a procedure that starts with a select type
    select type (x) ! =4 b=4/5
    class is (shape)
      n = n + 1 ! =1
    type is (real)
      n = n + 2 ! =0
    class is (polygon)
    type is (integer)
      n = n + x ! =1
    end select
    select type (y => x) ! =4 b=3/3
    class default
      n = n + 1 ! =1
    class is (shape)
      n = n + 1 ! =2
    type is (integer)
    end select
    select type (x) ! =4 b=2/2
    class is (polygon)
      n = n + 1 ! =1
    class default
    end select
  end subroutine
  subroutine by_rank(x)
    integer :: x(..)
    select rank (x) ! =2 b=2/3
    rank (0)
      n = n + x ! =1
    rank (2)
      n = n + size(x) ! =0
    end select
  end subroutine
  subroutine by_value(k, flag)
    integer :: k
    logical :: flag
    select case (flag) ! =3 b=2/2
    case (.false.)
      n = n + 1 ! =1
    case (.true.)
      n = n + 1 ! =2
    end select
    select case (flag) ! =3 b=2/2
    case (.true.)
      n = n + 1 ! =2
    end select
    choice: select case (k) ! =3 b=1/2
    case (1:3)
      if (flag) exit choice ! =3 b=2/2
      n = n + 1 ! =1
    case (9:8)
      n = 0 ! =-
    end select choice
    select case (k) ! =3 b=1/1
    end select
  end subroutine
end module

program main
  use shapes
  call by_type(shape())
  call by_type(square())
  call by_type(7)
  call by_type(.true.)
  call by_rank(1)
  call by_rank([1, 2])
  call by_value(1, .true.)
  call by_value(2, .true.)
  call by_value(3, .false.)
  if (n /= 19) stop 1 ! =1 b=1/2
end program
