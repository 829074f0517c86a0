# Firmware for a Cortex-M3, measured under QEMU. `make report` needs profplug and profreport on PATH.
#
#     make report                     # with arm-none-eabi-gcc
#     make report COMPILER=clang      # with Clang and lld
#     make report KEYS=lines=hit      # the smallest probes

COMPILER = gcc
CLANG = clang
KEYS = auto mcdc
CFLAGS = -Os -g -Wall -Wextra

# This target has no operating system, so the plugin needs no library, and counts in static memory.
PREFIX := $(dir $(realpath $(shell command -v profplug)))..
MEASURE = -fplugin=$(PREFIX)/lib/profplug.so $(KEYS:%=-fplugin-arg-profplug-%)

gcc = arm-none-eabi-gcc
clang = $(CLANG) --target=thumbv7m-none-eabi -fuse-ld=lld -Wno-unused-command-line-argument
CC = $($(COMPILER)) -mcpu=cortex-m3 -mthumb -ffreestanding -ffunction-sections -fdata-sections

firmware.elf: board.o frames.o main.o thermostat.o board.ld
	$(CC) $(CFLAGS) -nostdlib -T board.ld -Wl,--gc-sections $(filter %.o,$^) $(LDLIBS) -o $@

# It runs before memory is cleared, which would wipe its counts.
board.o: MEASURE =

%.o: %.c $(wildcard *.h)
	$(CC) $(CFLAGS) $(MEASURE) -I$(PREFIX)/include -c $< -o $@

serial.log: firmware.elf
	qemu-system-arm -machine mps2-an385 -display none -no-reboot $(QEMU_FLAGS) -serial file:$@ -kernel $<

report: serial.log
	profreport serial.log --objects=firmware.elf

clean:
	rm -f *.o firmware.elf serial.log

.PHONY: report clean
