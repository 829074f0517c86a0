/** Calls burner.so from several threads, each of which then overflows its stack and follows null pointers. */
public class Host {
    static native int burn();

    static int dive(int depth) { return dive(depth + 1) + 1; }

    static void work() {
        burn();
        for (int i = 0; i < 100; i++) {
            try { dive(0); } catch (StackOverflowError expected) { }
            try { System.getProperty("absent").length(); } catch (NullPointerException expected) { }
        }
    }

    public static void main(String[] arguments) {
        System.load(new java.io.File("burner.so").getAbsolutePath());
        for (int i = 0; i < 3; i++)
            new Thread(null, Host::work, "worker", 256 * 1024).start();
    }
}
