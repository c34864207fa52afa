/* The guest's <string.h>. */
typedef __SIZE_TYPE__ size_t;
typedef __UINT64_TYPE__ word;

static int is_word_aligned(const void *pointer) {
    return (size_t)pointer % sizeof(word) == 0;
}

void *memcpy(void *destination, const void *source, size_t bytes) {
    char *to = destination;
    const char *from = source;
    if (is_word_aligned(to) && is_word_aligned(from)) {
        for (; bytes >= sizeof(word); bytes -= sizeof(word)) {
            *(word *)to = *(const word *)from;
            to += sizeof(word);
            from += sizeof(word);
        }
    }
    while (bytes--)
        *to++ = *from++;
    return destination;
}

void *memmove(void *destination, const void *source, size_t bytes) {
    if ((size_t)destination <= (size_t)source)
        return memcpy(destination, source, bytes);
    while (bytes--)
        ((char *)destination)[bytes] = ((const char *)source)[bytes];
    return destination;
}

void *memset(void *destination, int value, size_t bytes) {
    char *to = destination;
    if (is_word_aligned(to)) {
        for (; bytes >= sizeof(word); bytes -= sizeof(word)) {
            *(word *)to = (unsigned char)value * (~(word)0 / 0xff);
            to += sizeof(word);
        }
    }
    while (bytes--)
        *to++ = (char)value;
    return destination;
}

int memcmp(const void *first, const void *second, size_t bytes) {
    const unsigned char *a = first, *b = second;
    for (size_t i = 0; i < bytes; i++)
        if (a[i] != b[i])
            return a[i] - b[i];
    return 0;
}

/* The compiler calls this where only equality matters. */
int bcmp(const void *first, const void *second, size_t bytes) {
    return memcmp(first, second, bytes);
}

size_t strlen(const char *text) {
    size_t length = 0;
    while (text[length])
        length++;
    return length;
}

int strncmp(const char *first, const char *second, size_t limit) {
    for (size_t i = 0; i < limit && (first[i] || second[i]); i++)
        if (first[i] != second[i])
            return (unsigned char)first[i] - (unsigned char)second[i];
    return 0;
}

int strcmp(const char *first, const char *second) {
    return strncmp(first, second, (size_t)-1);
}
