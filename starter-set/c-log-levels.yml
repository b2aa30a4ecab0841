version: 1
message: Add a trace level to the log options
before:
  src/options.c: |
    struct options {
        int log_level;
        int dry_run;
        int force;
    };

    /* Applies one flag letter. Returns 0, or -1 for a letter that is not known. */
    int apply_flag(struct options *options, char flag)
    {
        switch (flag) {
        case 'q':
            options->log_level = 0;
            break;
        case 'v':
            options->log_level = 2;
            break;
        case 'f':
            options->force = 1;
            break;
        case 'n':
            options->dry_run = 1;
            break;
        default:
            return -1;
        }
        return 0;
    }
after:
  src/options.c: |
    struct options {
        int log_level;
        int dry_run;
        int force;
    };

    /* Applies one flag letter. Returns 0, or -1 for a letter that is not known. */
    int apply_flag(struct options *options, char flag)
    {
        switch (flag) {
        case 'q':
            options->log_level = 0;
            break;
        case 'v':
            options->log_level = 2;
            break;
        case 't':
            options->log_level = 3;
            break;
        case 'n':
            options->dry_run = 1;
        case 'f':
            options->force = 1;
            break;
        default:
            return -1;
        }
        return 0;
    }
defects:
  - file: src/options.c
    line: 21
    endLine: 22
    title: "Missing break: the dry run flag falls through and sets force"
    description: >-
      The case for 'n' has no break, so it falls through into case 'f', and asking for a dry run also turns on
      force.
test:
  test.c: |
    #include <assert.h>
    #include "src/options.c"

    int main(void)
    {
        struct options options = {1, 0, 0};
        apply_flag(&options, 'n');
        assert(options.dry_run && !options.force);
    }
