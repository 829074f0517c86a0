! Solves Broyden's tridiagonal system with MINPACK, as least squares and as equations.
subroutine broyden(n, x, f, flag)
  integer :: n, flag, i
  double precision :: x(n), f(n)
  f = (3 - 2 * x) * x + 1
  do i = 2, n
    f(i) = f(i) - x(i - 1)
    f(i - 1) = f(i - 1) - 2 * x(i)
  end do
end subroutine

subroutine residuals(m, n, x, f, flag)
  integer :: m, n, flag
  double precision :: x(n), f(m)
  call broyden(n, x, f, flag)
end subroutine

program fit
  integer, parameter :: n = 30, room = 4 * n * n
  integer :: round, info, pivots(n)
  double precision :: x(n), f(n), work(room)
  external broyden, residuals
  do round = 1, 4000
    x = -1 - mod(round, 10)
    call lmdif1(residuals, n, n, x, f, 1d-10, info, pivots, work, room)
    x = -1 - mod(round, 10)
    call hybrd1(broyden, n, x, f, 1d-10, info, work, room)
  end do
  print *, info, x(1)
end program
