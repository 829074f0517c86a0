! ABOUT: A loop that promises independent iterations loses no counts to the vectoriser.
! PLUGIN: lines
! ONLY: gcc
! FLAGS: -fopenmp-simd -ftree-vectorize -fvect-cost-model=unlimited -g
program main
  implicit none
  integer :: i, n
  integer, allocatable :: v(:)
  n = 1000 + command_argument_count()
  v = [(i, i=1, n)]
  do concurrent (i=1:n) ! =1001 b=2/2
    if (v(i) > 300) then ! =1000 b=2/2
      v(i) = 1 ! =700
    end if
  end do
  !$omp simd
  do i = 1, n ! =1001 b=2/2
    if (v(i) == 1) then ! =1000 b=2/2
      v(i) = 2 ! =701
    end if
  end do
  !GCC$ ivdep
  do i = 1, n ! =1001 b=2/2
    v(i) = v(i) + 1 ! =1000
  end do
  if (count(v == 3) /= 702) stop 1 ! =1 b=1/2
end program
