// Loads burner.so, calls it from several threads, and then computes on their small Go stacks.
package main

// #include <dlfcn.h>
// static void *function;
// static void load(void) { function = dlsym(dlopen("./burner.so", RTLD_NOW), "burn"); }
// static int burn(void) { return ((int (*)(void))function)(); }
import "C"
import "runtime"

func main() {
	done := make(chan int)
	C.load()
	for i := 0; i < 3; i++ {
		go func() {
			runtime.LockOSThread()
			sum := int(C.burn())
			for n := 1; n < 100000000; n++ {
				sum ^= sum<<1 + n
			}
			done <- sum
		}()
	}
	for i := 0; i < 3; i++ {
		<-done
	}
}
