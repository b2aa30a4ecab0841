version: 1
message: Refuse reservations of more than is in stock
before:
  src/Stock.java: |
    import java.util.concurrent.locks.Lock;

    public final class Stock {
        private final Lock lock;
        private int available;

        public Stock(Lock lock, int available) {
            this.lock = lock;
            this.available = available;
        }

        /** Returns how many items were reserved. */
        public int reserve(int wanted) {
            if (wanted < 1) {
                throw new IllegalArgumentException("Reserve at least one item");
            }
            lock.lock();
            try {
                int reserved = Math.min(wanted, available);
                available -= reserved;
                return reserved;
            } finally {
                lock.unlock();
            }
        }
    }
after:
  src/Stock.java: |
    import java.util.concurrent.locks.Lock;

    public final class Stock {
        private final Lock lock;
        private int available;

        public Stock(Lock lock, int available) {
            this.lock = lock;
            this.available = available;
        }

        /** Returns how many items were reserved. */
        public int reserve(int wanted) {
            if (wanted < 1) {
                throw new IllegalArgumentException("Reserve at least one item");
            }
            lock.lock();
            if (wanted > available) {
                return 0;
            }
            try {
                available -= wanted;
                return wanted;
            } finally {
                lock.unlock();
            }
        }
    }
defects:
  - file: src/Stock.java
    line: 18
    endLine: 20
    title: The early return leaves the lock held
    description: >-
      When wanted exceeds available, the method returns after lock.lock() but before the try and finally, so unlock
      never runs and other threads block forever in a deadlock.
test:
  Test.java: |
    import java.util.concurrent.locks.ReentrantLock;

    public class Test {
        public static void main(String[] args) {
            ReentrantLock lock = new ReentrantLock();
            new Stock(lock, 1).reserve(2);
            assert !lock.isLocked();
        }
    }
