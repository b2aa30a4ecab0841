version: 1
message: Use size_t for packet lengths
before:
  src/packet.c: |
    #include <stddef.h>
    #include <stdint.h>

    #define HEADER_SIZE 4

    struct packet {
        uint16_t type;
        const uint8_t *payload;
        size_t payload_size;
    };

    /* Reads one packet from the network. The length field counts the header too. Returns 0, or -1 if it is malformed. */
    int parse_packet(const uint8_t *data, size_t size, struct packet *out)
    {
        if (size < HEADER_SIZE)
            return -1;
        int length = data[2] << 8 | data[3];
        int payload_size = length - HEADER_SIZE;
        if (payload_size < 0 || (size_t)length > size)
            return -1;
        out->type = (uint16_t)(data[0] << 8 | data[1]);
        out->payload = data + HEADER_SIZE;
        out->payload_size = (size_t)payload_size;
        return 0;
    }
after:
  src/packet.c: |
    #include <stddef.h>
    #include <stdint.h>

    #define HEADER_SIZE 4

    struct packet {
        uint16_t type;
        const uint8_t *payload;
        size_t payload_size;
    };

    /* Reads one packet from the network. The length field counts the header too. Returns 0, or -1 if it is malformed. */
    int parse_packet(const uint8_t *data, size_t size, struct packet *out)
    {
        if (size < HEADER_SIZE)
            return -1;
        size_t length = (size_t)data[2] << 8 | data[3];
        if (length > size)
            return -1;
        out->type = (uint16_t)(data[0] << 8 | data[1]);
        out->payload = data + HEADER_SIZE;
        out->payload_size = length - HEADER_SIZE;
        return 0;
    }
defects:
  - file: src/packet.c
    line: 18
    endLine: 22
    title: A length below the header size underflows payload_size
    description: >-
      The check for a length smaller than HEADER_SIZE was removed, so the unsigned subtraction wraps around to a
      huge payload_size, and a malformed packet makes callers read out of bounds.
test:
  test.c: |
    #include <assert.h>
    #include "src/packet.c"

    int main(void)
    {
        const uint8_t data[] = {0, 1, 0, 2};
        struct packet packet;
        assert(parse_packet(data, sizeof data, &packet) == -1);
    }
