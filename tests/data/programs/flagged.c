/* The part of fixture.c's program that is built with lines=hit. */
int flagged(int n)
{
    return n > 1 ? 2 : 1;
}
