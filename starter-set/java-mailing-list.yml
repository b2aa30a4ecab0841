version: 1
message: Compare addresses without regard to letter case
before:
  src/Address.java: |
    public final class Address {
        private final String text;

        public Address(String text) {
            this.text = text.trim().toLowerCase(java.util.Locale.ROOT);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Address && text.equals(((Address) other).text);
        }

        @Override
        public int hashCode() {
            return text.hashCode();
        }

        @Override
        public String toString() {
            return text;
        }
    }
  src/MailingList.java: |
    import java.util.HashSet;
    import java.util.Set;

    public final class MailingList {
        private final Set<Address> subscribers = new HashSet<>();

        public void subscribe(String address) {
            subscribers.add(new Address(address));
        }

        public boolean unsubscribe(String address) {
            return subscribers.remove(new Address(address));
        }
    }
after:
  src/Address.java: |
    public final class Address {
        private final String text;

        public Address(String text) {
            // Keep the spelling that the subscriber used, for display.
            this.text = text.trim();
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Address && text.equalsIgnoreCase(((Address) other).text);
        }

        @Override
        public int hashCode() {
            return text.hashCode();
        }

        @Override
        public String toString() {
            return text;
        }
    }
defects:
  - file: src/Address.java
    line: 11
    alsoAt:
      - { file: src/Address.java, line: 16 }
    title: equals ignores case but hashCode does not
    description: >-
      Equal addresses in different letter case now have different hash codes, which breaks the equals and hashCode
      contract. A HashSet keeps duplicates, and unsubscribe fails to find the address.
test:
  Test.java: |
    public class Test {
        public static void main(String[] args) {
            MailingList list = new MailingList();
            list.subscribe("Sales@Example.com");
            assert list.unsubscribe("sales@example.com");
        }
    }
