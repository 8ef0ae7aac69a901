// A C++ program to profile: templates, operators, a lambda and two functions with one name.
#include <cstdlib>

static volatile unsigned long total;
static long effort = 1;

#define WORK(rounds)                                                                               \
    for (long i = 0; i < (rounds)*effort; i++)                                                     \
    total = total + 1

template <typename T> struct Cell {
    T value;
};

template <typename T> struct Grid {
    T cells[4];
    T &operator[](unsigned long at)
    {
        WORK(3);
        return cells[at % 4];
    }
    void relax(const Grid<T> &other, unsigned int passes) const
    {
        WORK(40 * passes + (&other == this));
    }
};

struct Mask {
    Mask operator|(const Mask &) const
    {
        WORK(7);
        return *this;
    }
    Mask &operator--()
    {
        WORK(2);
        return *this;
    }
};

// The deleting and the complete destructor demangle alike.
struct Shape {
    virtual ~Shape()
    {
        WORK(400);
    }
};

static void solve(Grid<Cell<double>> &grid)
{
    auto step = [&grid](int at) { grid[at].value = at; };
    for (int at = 0; at < 200; at++)
        step(at);
    for (int pass = 0; pass < 12; pass++)
        grid.relax(grid, 5);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        effort = std::atol(argv[1]);
    Grid<Cell<double>> grid{};
    Mask mask;
    solve(grid);
    for (int round = 0; round < 150; round++)
        --mask | mask;
    delete new Shape;
}
