version: 1
message: Keep recent files in an access-ordered map
before:
  src/RecentFiles.java: |
    import java.util.ArrayList;
    import java.util.List;

    /** Used from the UI thread only. */
    public final class RecentFiles {
        private static final int LIMIT = 10;

        private final List<String> paths = new ArrayList<>();

        public void opened(String path) {
            paths.remove(path);
            paths.add(0, path);
            if (paths.size() > LIMIT) {
                paths.remove(LIMIT);
            }
        }

        /** The most recently opened first. */
        public List<String> list() {
            return new ArrayList<>(paths);
        }
    }
after:
  src/RecentFiles.java: |
    import java.util.ArrayList;
    import java.util.Collections;
    import java.util.LinkedHashMap;
    import java.util.List;
    import java.util.Map;

    /** Used from the UI thread only. */
    public final class RecentFiles {
        private static final int LIMIT = 10;

        private final Map<String, Boolean> paths = new LinkedHashMap<>(16, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<String, Boolean> eldest) {
                return size() > LIMIT;
            }
        };

        public void opened(String path) {
            paths.put(path, Boolean.TRUE);
        }

        /** The most recently opened first. */
        public List<String> list() {
            List<String> result = new ArrayList<>(paths.keySet());
            Collections.reverse(result);
            return result;
        }
    }
defects: []
test:
  Test.java: |
    public class Test {
        public static void main(String[] args) {
            RecentFiles files = new RecentFiles();
            for (String path : "a b c d e f g h i j a k".split(" ")) {
                files.opened(path);
            }
            assert String.join("", files.list()).equals("kajihgfedc");
        }
    }
