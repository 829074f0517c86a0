// ABOUT: A global's initialiser counts when its braces leave the constructor's call unwritten, or hold an empty class.
// FLAGS: -std=c++17
#include <initializer_list>
struct Cell {
    Cell() {} // =2
    int n;
};
struct Empty {
    Empty(std::initializer_list<char>) {} // =1
};
Empty make() { return {'a'}; } // =1
struct Plain {
    int n;
};
Cell cells[2] = {}; // =1
Empty empty{make()}; // =1
Plain plain[2] = {}; // =-
int main() {} // =1
