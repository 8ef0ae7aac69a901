/* A C program to profile: direct recursion, a cycle, static functions and a UTF-8 name. */
#include <stdio.h>
#include <stdlib.h>

static volatile unsigned long total;
static long effort = 1;

static void mix(long rounds)
{
    for (long i = 0; i < rounds * effort; i++)
        total += (unsigned long)i & 7;
}

long fibonacci(int n)
{
    for (long i = 0; i < effort; i++)
        total++;
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

int is_odd(int n);

int is_even(int n)
{
    mix(30);
    return n == 0 ? 1 : is_odd(n - 1);
}

int is_odd(int n)
{
    for (long i = 0; i < 20 * effort; i++)
        total ^= 1;
    return n == 0 ? 0 : is_even(n - 1);
}

void größe(void)
{
    unsigned long copy = total, *p = &copy;
    for (long i = 0; i < 900 * effort && *p != 0; i++)
        total -= *p < 3;
    mix(500);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        effort = atol(argv[1]);
    printf("%ld %d\n", fibonacci(16), is_even(101));
    größe();
    return 0;
}
