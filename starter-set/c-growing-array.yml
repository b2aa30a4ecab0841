version: 1
message: Grow the array geometrically
before:
  src/ints.c: |
    #include <stdlib.h>

    /* Start with all fields zero. */
    struct ints {
        int *items;
        size_t count;
    };

    /* Returns 0, or -1 if there is no memory, in which case the array is unchanged. */
    int ints_push(struct ints *array, int value)
    {
        int *items = realloc(array->items, (array->count + 1) * sizeof *items);
        if (items == NULL)
            return -1;
        array->items = items;
        array->items[array->count++] = value;
        return 0;
    }
after:
  src/ints.c: |
    #include <stdint.h>
    #include <stdlib.h>

    /* Start with all fields zero. */
    struct ints {
        int *items;
        size_t count;
        size_t capacity;
    };

    /* Returns 0, or -1 if there is no memory, in which case the array is unchanged. */
    int ints_push(struct ints *array, int value)
    {
        if (array->count == array->capacity) {
            if (array->capacity > SIZE_MAX / 2 / sizeof *array->items)
                return -1;
            size_t capacity = array->capacity ? array->capacity * 2 : 8;
            int *items = realloc(array->items, capacity * sizeof *items);
            if (items == NULL)
                return -1;
            array->items = items;
            array->capacity = capacity;
        }
        array->items[array->count++] = value;
        return 0;
    }
defects: []
test:
  test.c: |
    #include <assert.h>
    #include "src/ints.c"

    int main(void)
    {
        struct ints array = {0};
        for (int i = 0; i < 1000; i++)
            assert(ints_push(&array, i) == 0);
        assert(array.count == 1000 && array.items[999] == 999);
        free(array.items);
    }
