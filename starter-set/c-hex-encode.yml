version: 1
message: Encode hex with a table instead of snprintf
before:
  src/hex.c: |
    #include <stddef.h>
    #include <stdio.h>

    /* Writes `size` bytes as lower-case hex and a terminator. Returns 0, or -1 if `out` is too small. */
    int hex_encode(const unsigned char *bytes, size_t size, char *out, size_t out_size)
    {
        if (out_size == 0 || size > (out_size - 1) / 2)
            return -1;
        out[0] = '\0';
        for (size_t i = 0; i < size; i++)
            snprintf(out + 2 * i, 3, "%02x", bytes[i]);
        return 0;
    }
after:
  src/hex.c: |
    #include <stddef.h>

    /* Writes `size` bytes as lower-case hex and a terminator. Returns 0, or -1 if `out` is too small. */
    int hex_encode(const unsigned char *bytes, size_t size, char *out, size_t out_size)
    {
        static const char digits[] = "0123456789abcdef";

        if (out_size == 0 || size > (out_size - 1) / 2)
            return -1;
        for (size_t i = 0; i < size; i++) {
            *out++ = digits[bytes[i] >> 4];
            *out++ = digits[bytes[i] & 0x0f];
        }
        *out = '\0';
        return 0;
    }
defects: []
test:
  test.c: |
    #include <assert.h>
    #include <string.h>
    #include "src/hex.c"

    int main(void)
    {
        const unsigned char bytes[] = {0x00, 0xff, 0x1a};
        char out[7];
        assert(hex_encode(bytes, 3, out, 7) == 0 && strcmp(out, "00ff1a") == 0);
        assert(hex_encode(bytes, 3, out, 6) == -1);
        assert(hex_encode(bytes, 0, out, 1) == 0 && out[0] == '\0');
    }
