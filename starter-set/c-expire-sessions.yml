version: 1
message: Expire sessions in one pass
before:
  src/sessions.c: |
    #include <stdlib.h>

    struct session {
        long expires_at;
        struct session *next;
    };

    /* Frees the sessions that have expired, and returns the new head of the list. */
    struct session *expire_sessions(struct session *head, long now)
    {
        if (head == NULL)
            return NULL;
        struct session *rest = expire_sessions(head->next, now);
        if (head->expires_at <= now) {
            free(head);
            return rest;
        }
        head->next = rest;
        return head;
    }
after:
  src/sessions.c: |
    #include <stdlib.h>

    struct session {
        long expires_at;
        struct session *next;
    };

    /* Frees the sessions that have expired, and returns the new head of the list. */
    struct session *expire_sessions(struct session *head, long now)
    {
        struct session **link = &head;
        for (struct session *session = head; session != NULL; session = session->next) {
            if (session->expires_at <= now) {
                *link = session->next;
                free(session);
            } else {
                link = &session->next;
            }
        }
        return head;
    }
defects:
  - file: src/sessions.c
    line: 12
    endLine: 15
    title: Use after free in the loop
    description: >-
      After free(session), the for loop's increment reads session->next from the freed memory whenever a session has
      expired. The next pointer must be saved before the free.
test:
  test.c: |
    #include <assert.h>
    #include "src/sessions.c"

    int main(void)
    {
        struct session *old = calloc(1, sizeof *old);
        assert(expire_sessions(old, 10) == NULL);
    }
