version: 1
message: Close the settings reader with try-with-resources
before:
  src/Settings.java: |
    import java.io.BufferedReader;
    import java.io.IOException;
    import java.io.Reader;
    import java.util.LinkedHashMap;
    import java.util.Map;

    public final class Settings {
        /** Reads `name=value` lines, and closes the source. Other lines are skipped. */
        public static Map<String, String> read(Reader source) throws IOException {
            Map<String, String> settings = new LinkedHashMap<>();
            BufferedReader reader = new BufferedReader(source);
            try {
                for (String line; (line = reader.readLine()) != null; ) {
                    int at = line.indexOf('=');
                    if (at >= 0) {
                        settings.put(line.substring(0, at).trim(), line.substring(at + 1).trim());
                    }
                }
            } finally {
                reader.close();
            }
            return settings;
        }
    }
after:
  src/Settings.java: |
    import java.io.BufferedReader;
    import java.io.IOException;
    import java.io.Reader;
    import java.util.LinkedHashMap;
    import java.util.Map;

    public final class Settings {
        /** Reads `name=value` lines, and closes the source. Other lines are skipped. */
        public static Map<String, String> read(Reader source) throws IOException {
            Map<String, String> settings = new LinkedHashMap<>();
            try (BufferedReader reader = new BufferedReader(source)) {
                for (String line; (line = reader.readLine()) != null; ) {
                    String[] parts = line.split("=", 2);
                    if (parts.length == 2) {
                        settings.put(parts[0].trim(), parts[1].trim());
                    }
                }
            }
            return settings;
        }
    }
defects: []
test:
  Test.java: |
    import java.io.StringReader;
    import java.util.Map;

    public class Test {
        public static void main(String[] args) throws Exception {
            assert Settings.read(new StringReader("a = b=c\nnote\nempty=\n")).equals(Map.of("a", "b=c", "empty", ""));
        }
    }
