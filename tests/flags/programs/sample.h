#ifndef SAMPLE_H
#define SAMPLE_H

#ifdef __cplusplus
extern "C" {
#endif

__attribute__((visibility("default"))) int weigh(int n);

#ifdef __cplusplus
}
#endif

static __inline__ int twice(int n)
{
    return 2 * n;
}

static __inline__ int never_called(int n)
{
    return -n;
}

#endif
