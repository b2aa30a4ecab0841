import fc from "fast-check";
import { expect, test } from "vitest";
import { checkFix } from "../../../src/code/fix/check-fix.ts";

const FILES = {
  "cart.ts": `export function total(items: Item[], rate: number): number {
  // Prices are in cents.
  let sum = 0;
  for (let i = 0; i <= items.length; i++) {
    sum += items[i].price;
  }
  const tax = sum * rate;
  log("Adding up the items of the cart");
  return sum + tax;
}`,
  "mean.py": `def mean(values):
    """Gives the mean of the values."""
    total = sum(values)
    if total < 0:
        raise ValueError("negative")
    result = total / 0
    return result`,
  "load.go": `package main

func load() error {
	a, err := first()
	if err != nil {
		return err
	}
	b, _ := second(a)
	c, err := third(b)
	if err != nil {
		return err
	}
	return use(c)
}`,
  "copy.c": `void copy(char *to, const char *from) {
    size_t size = strlen(from);
    strcpy(to, from);
    done(size);
}`,
  "clean.sh": `#!/bin/sh
cd "$1"
rm -rf $DIR/build
echo done`,
  "user.rb": `def greet(user)
  puts user.name
end`,
  "ci.yml": `jobs:
  test:
    timeout: 0
    run: npm test`,
  "package.json": `{
  "name": "shop",
  "private": false
}`,
  "query.sql": `SELECT id, name
FROM users
WHERE age > 18;`,
  "Page.tsx": `export const Page = () => (
  <p>
    Welcom to the shop
  </p>
);`,
  "requirements.txt": "requests==2.19.0",
  "README.md": `# Shop

The server listens on port 3000 unless you set PORT.`,
};

/** Replaces line `at`, or the lines from `at[0]` to `at[1]`. */
function flawOf(path: string, at: number | readonly number[], fix: string) {
  const [first, last = first] = [at].flat();
  return checkFix(path, FILES[path].split("\n"), { start: first - 1, end: last, after: fix.split("\n") });
}

const LOOP = "  for (let i = 0; i < items.length; i++) {";

test.each([
  ["cart.ts", 4, LOOP],
  ["cart.ts", 4, `  // The last index is one less than the length.\n${LOOP}`],
  ["cart.ts", [3, 6], "  const sum = items.reduce((all, { price }) => all + price, 0);"],
  ["cart.ts", [3, 6], "  // No index, so none can be out of range.\n  const sum = add(...items.map(priceOf));"],
  ["cart.ts", 5, "    if (items[i]) {\n      sum += items[i].price;\n    }"],
  ["cart.ts", [8, 9], "  return sum + tax;"],
  ["cart.ts", 8, '  log("Adding up the items of the cart...");'],
  ["cart.ts", 8, '  log("カートの合計を計算しています");'],
  ["cart.ts", 2, "  // Prices are in euros, and include no tax."],
  ["cart.ts", 9, "  return round({\n    ...defaults,\n    value: sum + tax,\n  });"],
  ["mean.py", 6, "    result = total / len(values)"],
  ["mean.py", 6, "    if not values:\n        return result\n    result = total / len(values)  # 空なら割らない"],
  ["mean.py", 1, "def mean(values: tuple[int, ...]):"],
  ["mean.py", 2, '    """Gives the mean.\n\n    Raises an error if the total is below zero.\n    """'],
  ["mean.py", 5, "        pass"],
  ["mean.py", 3, "    total = sum(item for item in values if item is not None)"],
  ["load.go", 8, "\tb, err := second(a)\n\tif err != nil {\n\t\treturn err\n\t}"],
  ["copy.c", 3, "    if (size < LIMIT) {\n        memcpy(to, from, size + 1);\n    }"],
  ["copy.c", 2, "    static const unsigned long size = strnlen(from, LIMIT);"],
  ["clean.sh", 3, 'if [ -n "$DIR" ]; then\n  rm -rf "$DIR/build"\nfi'],
  ["clean.sh", 2, 'cd "$1" || exit 1'],
  ["clean.sh", 4, "echo cleaned the build folder"],
  ["user.rb", 2, "  return unless user\n  puts user.name"],
  ["ci.yml", 3, "    timeout: 10"],
  ["ci.yml", 4, "    name: Run all of the tests\n    run: npm ci && npm test"],
  ["package.json", 3, '  "private": true'],
  ["query.sql", 3, "WHERE age >= 18 AND deleted_at IS NULL\nORDER BY name DESC;"],
  ["query.sql", 2, "from users left outer join teams on teams.id = users.team_id"],
  ["Page.tsx", 3, "    Welcome to the shop"],
  ["README.md", 3, "The server listens on port 8080 unless you set PORT."],
  ["requirements.txt", 1, "requests>=2.32"],
  ["cart.ts", 9, "  if (!rate) return sum;\n  return sum + tax;"],
  ["cart.ts", 5, "    if (items[i]) sum += items[i].price;"],
  ["mean.py", 7, "    yield result"],
])("a real fix of %s at %j passes: %j", async (path, at, fix) => {
  expect(await flawOf(path, at, fix)).toBeUndefined();
});

test.each([
  ["cart.ts", 7, ""],
  ["cart.ts", 8, "  \n"],
  ["cart.ts", [4, 6], `${LOOP}\n    // ... existing code ...\n  }`],
  ["cart.ts", [4, 6], `${LOOP}\n    /* unverändert */\n  }`],
  ["cart.ts", [4, 9], `${LOOP}\n    sum += items[i].price;\n  }\n  // 其余代码不变`],
  ["cart.ts", [7, 9], "  // comme avant\n  return sum + tax + fee;"],
  ["cart.ts", [7, 9], "  const tax = sum * rate / 100;"],
  ["cart.ts", 8, '  log("Adding up the ...", sum);'],
  ["cart.ts", 8, "  // TODO: take out the logging"],
  ["cart.ts", 8, "  このログを削除してください"],
  ["cart.ts", 8, "  Remove"],
  ["cart.ts", 7, '  const tax = sum * rate / 100;\n  log("Adding up the items of the cart");'],
  ["cart.ts", 4, `  let sum = 0;\n${LOOP}`],
  ["cart.ts", 4, `  let sum = 1;\n${LOOP}`],
  ["cart.ts", 4, `${LOOP}\n    sum += items[i].price;\n  }`],
  ["cart.ts", 7, "  const vat = sum * rate;"],
  ["cart.ts", 5, "    if (items[i]) {\n      sum += items[i].price;"],
  ["cart.ts", 5, "    sum += = items[i].price;"],
  ["cart.ts", 5, "    sum += items[i].price;\u202e"],
  ["mean.py", [3, 6], "    ...\n    result = total / len(values)"],
  ["mean.py", [3, 6], "    # (rest of the function is the same)\n    result = 1"],
  ["mean.py", 6, "    result = total / len(values)\n    return result"],
  ["mean.py", 6, "    if values:\n    result = total / len(values)"],
  ["mean.py", 6, "      result = total / len(values)"],
  ["mean.py", 6, "    避免除以零"],
  ["mean.py", 6, "def mean(values):\n    result = sum(values) / len(values)"],
  ["copy.c", 3, "    Use strncpy instead"],
  ["copy.c", 3, "    vérifier la taille avant de copier"],
  ["copy.c", 3, "    Замените на strncpy(to, from, size);"],
  ["copy.c", 3, "    Replace with `strncpy(to, from, size)`;"],
  ["copy.c", 3, "    strncpy(to, from, size)"],
  ["copy.c", 3, "    strncpy(to, from, sizeof(to);"],
  ["copy.c", 3, "    strncpy(to, ...);"],
  ["copy.c", 3, "    check(to);\\n    strcpy(to, from);"],
  ["clean.sh", 3, "quote the variable to avoid word splitting"],
  ["clean.sh", 3, "Variable in Anführungszeichen setzen"],
  ["clean.sh", 3, "Quote $DIR and check that it is not empty"],
  ["clean.sh", 3, 'if [ -n "$DIR" ]; then\n  rm -rf "$DIR/build"'],
  ["clean.sh", 3, 'rm -rf "$DIR/build'],
  ["user.rb", 2, "  comprueba que el usuario exista"],
  ["user.rb", 2, "  if user\n    puts user.name"],
  ["ci.yml", 3, "    Set a timeout above zero"],
  ["ci.yml", 3, "   timeout: 10"],
  ["package.json", 3, '  "private": true,'],
  ["query.sql", 2, "Add a join on the teams table"],
  ["Page.tsx", 3, "    Correct this spelling mistake"],
  ["README.md", 3, "Change the number to 8080."],
  ["README.md", 3, "The server listens on port 8080 ..."],
  ["requirements.txt", 1, "Upgrade requests to 2.32.0 or later"],
  ["cart.ts", 5, "    if (!items[i]) continue;"],
  ["cart.ts", 5, "    items[i]?.price"],
  ["cart.ts", 9, "  Math.round(sum + tax)"],
  ["cart.ts", 9, '  import { round } from "./round.ts";\n  return round(sum + tax);'],
  ["cart.ts", 5, "    sum += items[i]?.price;\n    // or\n    sum += priceOf(items[i]);"],
  ["mean.py", 6, "    if not values:\n        return 0"],
  ["mean.py", 6, "    total / len(values)"],
  ["load.go", 8, "\tdefer a.Close()"],
])("a harmful fix of %s at %j is refused: %j", async (path, at, fix) => {
  expect(await flawOf(path, at, fix)).toBeDefined();
});

test("whatever passes for a JSON file is JSON", async () => {
  const piece = fc.constantFrom('"private"', '"a"', ":", ",", "true", "{", "}", "[", "]", " ", "\n", "...", "//");
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 6 }), async (pieces) => {
      const fix = `"b": ${pieces.join("")}`;
      if (!(await flawOf("package.json", 3, fix))) JSON.parse(`{"name": "shop",\n${fix}\n}`);
    }),
    { seed: 1, numRuns: 500 },
  );
});
