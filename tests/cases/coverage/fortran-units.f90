! ABOUT: Submodules, interfaces, internal procedures and odd layouts leave each statement with its own procedure.
! PLUGIN: lines
! ONLY: gcc
! FUNCTIONS: 5/5
module counters
  implicit none
  enum, bind(c)
    enumerator :: first = 1 ! =-
  end enum
  type :: counter
    integer :: n = 0 ! =-
  contains
    procedure :: add => add_one ! =-
  end type
  interface
    module subroutine reset(c)
      type(counter), intent(out) :: c
    end subroutine
    module integer function peek(c)
      type(counter), intent(in) :: c
    end function
  end interface
contains
  subroutine add_one(c)
    class(counter) :: c
    c%n = c%n + first ! =2
  end subroutine
end module

submodule(counters) inner
contains
  module procedure reset
    c%n = 10 ! =1
  end procedure
  module integer function peek(c) ! =1
    type(counter), intent(in) :: c
    peek = doubled() ! =1
  contains
    integer function doubled() ! =1
      doubled = 2*c%n ! =1
    end function
  end function
end submodule

program main
  use counters
  type(counter) :: c
  integer :: if(2), end, do10i
  character(20) :: text
  call reset(c); call c%add(); ; if (c%n > 99) stop 2; call c%add() ! =1 b=1/2
  if(1) = 1 ! =1 b=0/0
  end = 2 ! =1
  do10i = 3 ! =1
  text = 'a; if (b) &
    &! c' ! =-
  i&
  ! a comment between the lines
  &f (peek(c) + if(1) + end + do10i /= 30) & ! =1 b=1/2
    stop 1 ! =0
end program
