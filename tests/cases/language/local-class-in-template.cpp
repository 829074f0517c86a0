// ABOUT: A class that is defined in a template's body is no statement, whether or not the template is instantiated.
template <class T> int unused(T from) // =0
{
    struct Box { // =-
        int n; // =-
    } box = {from}; // =0
    return box.n; // =0
}
template <class T> int used(T from) // =1
{
    struct Box { // =-
        int n; // =-
    } box = {from}; // =1
    return box.n; // =1
}
int main() { return used(0); } // =1
