! ABOUT: What a Fortran constant rules out is not coverable, also by an early return or a jump, and its test has no outcomes.
! PLUGIN: lines
! ONLY: gcc
program main
  implicit none
  logical, parameter :: debug = .false., fast = .true.
  integer, parameter :: mode = 2
  integer :: n, i
  logical :: flag
  n = 0; flag = command_argument_count() == 0
  if (debug) n = 1 ! =-
  if (fast) n = n + 1 ! =1 b=0/0
  if (debug .and. n > 0) then ! =-
    do i = 1, 3 ! =-
      call not_linked() ! =-
    end do
  end if
  if (debug .and. odd(n)) n = 0 ! =-
  if (odd(n) .neqv. odd(n)) n = 0 ! =1 b=1/2
  if (n > 9 .and. odd(n)) n = 0 ! =1 b=1/2
  if (fast) then ! =-
    if (flag) then ! =1 b=1/2
      n = n + 1 ! =1
    end if
  end if
  if (.not. flag) then ! =1 b=1/2
    n = 0 ! =0
  else if (fast) then ! =-
    n = n + 1 ! =1
  end if
  if (debug) then ! =-
    n = 0 ! =-
  else if (flag) then ! =1 b=1/2
    n = n + 1 ! =1
  else if (fast) then ! =-
    n = 0 ! =0
  else if (n > 3) then ! =-
    n = 0 ! =-
  end if
  select case (mode) ! =-
  case (1)
    n = 0 ! =-
  case (5, 2:3, 7)
    n = n + 1 ! =1
  case default
    n = 0 ! =-
  end select
  do while (fast) ! =-
    n = n + 1 ! =2
    if (n == 7) exit ! =2 b=2/2
  end do
  do while (debug) ! =-
    n = 0 ! =-
  end do
  if (fast) go to 10 ! =1 b=0/0
  n = 0 ! =-
10 call early() ! =1
  if (n /= 8) stop 1 ! =1 b=1/2
  stop ! =1
  n = 0 ! =0
contains
  logical function odd(k) ! =+
    integer :: k
    odd = mod(k, 2) == 1 ! =+
  end function
  subroutine early() ! =1
    n = n + 1 ! =1
    if (fast) return ! =1 b=0/0
    n = 0 ! =-
  end subroutine
end program
