! ABOUT: A do under OpenMP ends once for each thread that meets its directive, and collapsed loops are one loop.
! PLUGIN: lines
! ONLY: gcc
! FLAGS: -fopenmp
program main
  implicit none
  integer :: i, j, total, old, v(64)
  total = 0
  !$omp parallel do num_threads(2) &
  !$omp& reduction(+:total)
  do i = 1, 6 ! =7 b=2/2
    do j = 1, 9 ! =12 b=1/2
      if (j == 2) exit ! =12 b=2/2
    end do
    select case (i) ! =6 b=2/2
    case (1)
      total = total + 1 ! =1
    end select
  end do
  !$omp parallel num_threads(2)
  !$omp do collapse(2) reduction(+:total)
  do i = 1, 2 ! =8 b=2/2
    do j = 1, 3 ! =8 b=2/2
      total = total + 1 ! =6
    end do
  end do
  !$omp sections
  !$omp section
  v = 0 ! =1
  !$omp section
  total = total + 1 ! =1
  !$omp end sections
  !$omp critical
  total = total + 1 ! =2
  !$omp end critical
  !$omp end parallel
  !$omp atomic capture
  old = total ! =1
  total = total + 1 ! =1
  !$omp end atomic
  !$omp parallel workshare num_threads(2)
  v = v + 1 ! =1
  where (v > 0) ! =1
    v = 2 ! =1
  end where
  !$omp atomic
  old = old + 1 ! =1
  !$omp critical
  j = 0 ! =1
  !$omp end critical
  !$omp end parallel workshare
  !$omp simd
  do i = 1, 64 ! =65 b=2/2
    v(i) = v(i) + i ! =64
  end do
  if (total /= 11 .or. old /= 11 .or. v(64) /= 66) stop 1 ! =1 b=1/2
end program
