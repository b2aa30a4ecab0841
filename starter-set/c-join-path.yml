version: 1
message: Allocate joined paths instead of using a fixed buffer
before:
  src/path.c: |
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>

    /* Returns "dir/name", which the caller frees, or NULL on failure. */
    char *join_path(const char *dir, const char *name)
    {
        char buffer[256];
        int length = snprintf(buffer, sizeof buffer, "%s/%s", dir, name);
        if (length < 0 || (size_t)length >= sizeof buffer)
            return NULL;
        return strdup(buffer);
    }
after:
  src/path.c: |
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>

    /* Returns "dir/name", which the caller frees, or NULL on failure. */
    char *join_path(const char *dir, const char *name)
    {
        size_t dir_length = strlen(dir);
        size_t name_length = strlen(name);
        char *path = malloc(dir_length + name_length + 1);
        if (path == NULL)
            return NULL;
        memcpy(path, dir, dir_length);
        path[dir_length] = '/';
        memcpy(path + dir_length + 1, name, name_length + 1);
        return path;
    }
defects:
  - file: src/path.c
    line: 10
    alsoAt:
      - { file: src/path.c, line: 15 }
    title: "Heap buffer overflow: the allocation is one byte too small"
    description: >-
      malloc reserves one extra byte, but the path needs two, for the slash separator and the null terminator, so
      the last memcpy writes one byte past the end of the buffer.
test:
  test.c: |
    #include <assert.h>
    #include "src/path.c"

    int main(void)
    {
        char *path = join_path("logs", "today.txt");
        assert(strcmp(path, "logs/today.txt") == 0);
        free(path);
    }
