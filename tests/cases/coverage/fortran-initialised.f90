! ABOUT: What -finit-integer adds for a variable with no declaration is not the statement that first names it.
! PLUGIN: lines
! ONLY: gcc
! FLAGS: -finit-integer=7
program main
  call work()
contains
  subroutine work()
    do i = 1, 3 ! =4 b=2/2
      if (i > 1) then ! =3 b=2/2
        k = k + 1 ! =2
      end if
    end do
    if (k /= 9) stop 1 ! =1 b=1/2
  end subroutine
end program
