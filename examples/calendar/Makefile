CFLAGS ?= -O2

check: test_leap test_year
	./test_leap
	./test_year

test_leap: test_leap.o calendar.o
test_year: test_year.o calendar.o

clean:
	rm -f test_leap test_year *.o

.PHONY: check clean
