! ABOUT: Statements in where, forall, associate and block count, whatever gfortran's optimiser makes of array code.
! PLUGIN: lines
! ONLY: gcc
program main
  implicit none
  real :: a(3, 3), b(3, 3), v(3)
  character(:), allocatable :: s
  integer :: i, j, n
  a = 1; v = [1, 2, 3]; n = 0; s = 'ab '
  v(2:1) = 0 ! =1
  do i = 1, 2 ! =3 b=2/2
    b = matmul(a, a) ! =2 b=0/0
    where (v > 2) ! =2 b=0/0
      v = v + 1 ! =2
    elsewhere (v > 1) ! =2
      where (v > 0) v = v + 0 ! =2
    elsewhere ! =-
      v = 1 ! =2
    end where ! =-
    if (i == 2) where (v > 9) v = 0 ! =2 b=2/2
  end do
  forall (i=1:3) ! =1 b=0/0
    forall (j=1:3, i /= j) a(i, j) = 0 ! =1
    v(i) = i ! =1
  end forall
  do concurrent (i=1:3, j=1:3, i > j) ! =4 b=2/2
    if (i == 3) cycle ! =3 b=2/2
    b(i, j) = 0 ! =1
  end do
  do while (sum(matmul(a, v)) < 10) ! =3 b=2/2
    v = v + 1 ! =2
  end do
  do i = 1, nint(maxval(matmul(a, a))) ! =2 b=2/2
    s = trim(s)//trim(s) ! =1
  end do
  if (sum(matmul(a, b)) < 0) then ! =1 b=1/2
    n = 9 ! =0
  else if (sum(matmul(a, a)) + sum(matmul(a, a)) > 0) then ! =1 b=1/2
    n = n + 1 ! =1
  else if (any(matmul(a, a) > 0)) then ! =0 b=0/2
  end if
  if (n > 0) b = matmul(a, a) ! =1 b=1/2
  if (n > 5) then ! =1 b=1/2
  end if
  associate (total => sum(v), whole => matmul(a, a)) ! =1
    n = n + nint(total + whole(1, 1)) ! =1
  end associate ! =-
  scope: block ! =-
    integer, allocatable :: w(:) ! =-
    w = [n] ! =1
    if (n > 0) exit scope ! =1 b=1/2
    n = 0 ! =0
  end block scope ! =-
  if (n /= 14 .or. s /= 'abab') stop 1 ! =1 b=1/2
end program
