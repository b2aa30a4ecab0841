version: 1
message: Allow documents without an owner
before:
  src/Document.java: |
    public final class Document {
        private final long ownerId;
        private final boolean locked;

        public Document(long ownerId, boolean locked) {
            this.ownerId = ownerId;
            this.locked = locked;
        }

        /** Only the owner may edit, and only while the document is not locked. */
        public boolean mayEdit(long userId) {
            return !locked && ownerId == userId;
        }
    }
after:
  src/Document.java: |
    public final class Document {
        /** Null once the owner's account is deleted. */
        private final Long ownerId;
        private final boolean locked;

        public Document(Long ownerId, boolean locked) {
            this.ownerId = ownerId;
            this.locked = locked;
        }

        /** Only the owner may edit, and only while the document is not locked. */
        public boolean mayEdit(Long userId) {
            if (locked || ownerId == null) {
                return false;
            }
            return ownerId == userId;
        }
    }
defects:
  - file: src/Document.java
    line: 16
    title: Boxed Long ids are compared by reference with ==
    description: >-
      Both ids are now Long objects, so == compares identity instead of value. Outside the cache of -128 to 127 it
      is false for equal ids, and the owner cannot edit their document. It needs equals.
test:
  Test.java: |
    public class Test {
        public static void main(String[] args) {
            assert new Document(4711L, false).mayEdit(4711L);
        }
    }
