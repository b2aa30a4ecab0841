version: 1
message: Make the retention period configurable in days
before:
  src/Retention.java: |
    import java.util.List;
    import java.util.stream.Collectors;

    public final class Retention {
        private static final long KEEP_MILLIS = 30L * 24 * 60 * 60 * 1000;

        /** The creation times of the backups that are old enough to delete. */
        public List<Long> expired(List<Long> createdAt, long now) {
            return createdAt.stream().filter(time -> now - time > KEEP_MILLIS).collect(Collectors.toList());
        }
    }
after:
  src/Retention.java: |
    import java.util.List;
    import java.util.stream.Collectors;

    public final class Retention {
        private static final int DEFAULT_DAYS = 30;

        private final long keepMillis;

        public Retention() {
            this(DEFAULT_DAYS);
        }

        public Retention(int days) {
            if (days < 1) {
                throw new IllegalArgumentException("Backups must be kept for at least a day");
            }
            this.keepMillis = days * 24 * 60 * 60 * 1000;
        }

        /** The creation times of the backups that are old enough to delete. */
        public List<Long> expired(List<Long> createdAt, long now) {
            return createdAt.stream().filter(time -> now - time > keepMillis).collect(Collectors.toList());
        }
    }
defects:
  - file: src/Retention.java
    line: 17
    title: Integer overflow in the days to milliseconds multiplication
    description: >-
      The product is computed in int and overflows from 25 days on. With the default of 30 days keepMillis is
      negative, so every backup counts as expired and is deleted.
test:
  Test.java: |
    import java.util.List;

    public class Test {
        public static void main(String[] args) {
            assert new Retention().expired(List.of(1_000L), 2_000L).isEmpty();
        }
    }
