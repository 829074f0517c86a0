! ABOUT: Fortran's ifs, loops and selects have the outcomes that are written, and array code and checks add none.
! PLUGIN: lines
! ONLY: gcc
! FLAGS: -fcheck=all
! FUNCTIONS: 3/4
module control
  implicit none
  private
  public :: pick, work
contains
  subroutine forgotten(x) ! =0
    integer :: x ! =-
    if (x > 0) x = 1 ! =0 b=0/2
  end subroutine ! =-
  integer function pick(k, s) ! =3
    integer, intent(in) :: k
    character(*), intent(in) :: s
    pick = 0 ! =3
    select case (k) ! =3 b=2/4
    case (1, 2) ! =-
      pick = 1 ! =2
    case (3:5)
      pick = 2 ! =0
    case (6)
    end select
    select case (s) ! =3 b=2/2
    case ('a;b!')
      pick = pick + 10 ! =1
    case default
      pick = pick + 100 ! =2
    end select
  end function
  subroutine work(n, a, total)
    integer, intent(in) :: n
    real, intent(inout) :: a(n)
    integer, intent(out) :: total
    real, allocatable :: b(:)
    integer :: i
    allocate (b(n)) ! =1 b=0/0
    total = 0 ! =1
    outer: do i = 1, n ! =4 b=1/2
      if (a(i) > 1 .and. & ! =4 b=2/2
          i < 3) then
        cycle outer ! =1
      else if (.not. a(i) > 3) then ! =3 b=2/2
        total = total + 1; total = total + 1 ! =2
      else ! =-
        exit ! =1
      end if
      if (any(a > 9)) & ! =2 b=1/2
        return ! =0
    end do outer
    do i = n, 1, -2 ! =4 b=2/2
      b = a*2 ! =3 b=0/0
    end do
    do i = 6, 1, -3 ! =3 b=2/2
      total = total + 1 ! =2
    end do
    do while (total < 9) ! =4 b=2/2
      total = total + 1 ! =3
    end do
    do ! =-
      if (total > 3) exit ! =1 b=1/2
    end do
    where (a > 0) ! =1 b=0/0
      a = b ! =1
    end where
    do concurrent (i=1:4) ! =5 b=2/2
      a(i) = 0 ! =4
    end do
    if (n > 3) then ! =1 b=1/2
    else
      total = 0 ! =0
    end if
  end subroutine
end module

program main
  use control
  implicit none
  real :: a(5) = [1, 2, 3, 4, 5] ! =-
  integer :: total
  call work(5, a, total) ! =1
  total = total + pick(1, 'a;b!') + pick(2, 'x') + pick(9, 'y') ! =1
  if (total /= 221) stop 1 ! =1 b=1/2
end program
