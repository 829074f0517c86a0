// ABOUT: The statement that first needs a class's implicit assignment counts, although G++ loses its place there.
struct Node {
    int key;
    Node(int k) : key(k) {}
};
struct Entry {
    Node node;
};
template <class T> void exchange(T &a, T &b)
{
    T kept = a; // =1
    a = b; // =1
    b = kept; // =1
}
int main()
{
    Entry a = {1}, b = {2}; // =1
    exchange(a, b); // =1
    return a.node.key != 2; // =1
}
