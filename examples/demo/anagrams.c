/* Finds the largest family of anagrams among made-up words. One step is far slower than it need be. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORDS = 8000, LONGEST = 7 };

static void *allocate(size_t size)
{
    void *block = calloc(1, size);
    if (!block) {
        perror("anagrams");
        exit(EXIT_FAILURE);
    }
    return block;
}

static unsigned next_random(void)
{
    static unsigned state = 1;
    state = state * 1103515245 + 12345;
    return state >> 16;
}

static char *make_word(void)
{
    size_t length = 3 + next_random() % (LONGEST - 2);
    char *word = allocate(length + 1);
    for (size_t i = 0; i < length; i++)
        word[i] = "aeinorst"[next_random() % 8];
    return word;
}

static int compare_letters(const void *left, const void *right)
{
    return *(const char *)left - *(const char *)right;
}

static char *sorted_letters(const char *word)
{
    size_t length = strlen(word);
    char *letters = memcpy(allocate(length + 1), word, length + 1);
    qsort(letters, length, 1, compare_letters);
    return letters;
}

static int family_size(char **keys, const char *key)
{
    int size = 0;
    for (int i = 0; i < WORDS; i++)
        if (strcmp(keys[i], key) == 0)
            size++;
    return size;
}

int main(void)
{
    static char *keys[WORDS];
    for (int i = 0; i < WORDS; i++) {
        char *word = make_word();
        keys[i] = sorted_letters(word);
        free(word);
    }

    int best = 0;
    int best_size = 0;
    for (int i = 0; i < WORDS; i++) {
        int size = family_size(keys, keys[i]);
        if (size > best_size) {
            best = i;
            best_size = size;
        }
    }
    printf("%d words are made of the letters %s\n", best_size, keys[best]);
    return 0;
}
