! ABOUT: An arithmetic if and a computed go to are switches, and labelled loops, entries and alternate returns count as written.
! PLUGIN: lines
! ONLY: gcc
! FLAGS: -std=legacy
! FUNCTIONS: 4/5
subroutine first(n) ! =1
  n = n + 1 ! =1
  entry later(n) ! =2
  n = n + 1 ! =3
end

subroutine either(k, *)
  if (k > 1) return 1 ! =3 b=2/2
end

subroutine unused() ! =0
  half(x) = x/2 ! =-
end

program main
  character(2) :: word
  twice(k) = 2*k ! =-
  n = 0 ! =1
  do 30 i = -1, 1 ! =4 b=2/2
    if (i) 10, 20, 30 ! =3 b=3/3
10  n = n + 1 ! =1
20  n = n + 1 ! =2
30 continue ! =-
  do 50 i = 1, 2 ! =3 b=2/2
    do 50 j = 1, 3 ! =8 b=2/2
      if (j - 2) 40, 50, 40 ! =6 b=2/2
40    n = n + twice(1) ! =4
50 n = n + 1 ! =6
  do 70 i = 1, 4 ! =5 b=2/2
    go to (60, 70, 60, 65), i + 10*(i/4) ! =4 b=3/4
    if (i > 3) go to (70, 65) i - 3 ! =1 b=2/5
60  n = n + 1 ! =2
65  n = n + 1 ! =2
70 end do
  do i = 1, 3
    call either(i, *80) ! =3
    n = n + 1 ! =1
80 end do
  word = 'no'
  read (word, *, err=90) k ! =1
  n = 0 ! =0
90 if (n > 0) then ! =1 b=1/2
    go to 95 ! =1
    n = 0 ! =0
95 end if
  call first(n); call later(n); call later(n) ! =1
  if (n /= 26) stop 1 ! =1 b=1/2
end
