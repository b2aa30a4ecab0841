import { test } from "vitest";
import { expectMarkedBreaks, expectMarkedCallers } from "../support.ts";

const php = (code: TemplateStringsArray) => `<?php\n${code.raw[0]}`;

test("PHP: follows namespaces, aliases, groups and the fall back to global functions", () =>
  expectMarkedCallers(
    {
      "src/price.php": php`namespace Shop\Price;
function total($n) { return 'OLD'; }
const RATE = 'OLD';
function twice() { return total(2) * RATE; } // <- total RATE
`,
      "src/helpers.php": php`function money() { return 'OLD'; }`,
      "src/Price.php": php`namespace Shop;
class Price { function a() { return Price\total(1); } } // <- total
`,
      "app/a.php": php`namespace App;
use function Shop\Price\total as sum;
use Shop\{Price as P, Price\Other};
use Shop\Price\{function total, const RATE};
sum(1); // <- total
total(RATE); // <- total RATE
P\total(1); // <- total
\Shop\Price\total(1); // <- total
money(); // <- money
echo "total(1)", $total, $a->total; ?>
<p>total(1) <?= money() ?></p> <!-- <- money -->
`,
      "app/b.php": php`namespace Other {
function total() {}
function money() {}
total(); money();
\money(); // <- money
}`,
    },
    ["total", "RATE", "money"],
  ));

test("PHP: types receivers by properties, promoted parameters, doc comments, traits and interfaces", () =>
  expectMarkedCallers(
    {
      "src/Store.php": php`namespace Shop;
interface Store { function add($item); function log(); }`,
      "src/Logs.php": php`namespace Shop;
trait Logs { function log() { return 'OLD'; } }`,
      "src/Cart.php": php`namespace Shop;
class Cart implements Store {
  use Logs;
  private $add;
  function __construct() { echo 'OLD'; }
  static function make(): static { echo 'OLD';
    return new static(); // <- Cart.__construct
  }
  function add($item) { return 'OLD'; }
  function fill() {
    $this->add(1); // <- Cart.add
    $this->log(); // <- Logs.log
    self::make(); // <- Cart.make
    return $this->add;
  }
}`,
      "src/Gift.php": php`namespace Shop;
class Gift extends Cart {
  function __construct() { parent::__construct(); } // <- Cart.__construct
  function add($item) { parent::add($item); } // <- Cart.add
}`,
      "app/Page.php": php`namespace App;
use Shop\Cart as Basket;
use Shop\{Store, Gift};
class Page {
  private ?Basket $typed;
  /** @var \Shop\Cart */
  private $noted;
  private $assigned;
  function __construct(private readonly Store $promoted, Basket $given) { $this->assigned = $given; }
  function show(Gift $gift, \Vendor\Cart $foreign, $unknown) {
    $this->typed?->add(1); // <- Cart.add
    $this->noted->add(1); // <- Cart.add
    $this->assigned->add(1); // <- Cart.add
    $this->promoted->add(1); // <- Cart.add
    $made = new Basket; // <- Cart.__construct
    $later = function () use ($made) { $made->log(); }; // <- Logs.log
    Basket::make()->add(1); // <- Cart.make Cart.add
    route([Basket::class, 'add']); // <- Cart.add
    $gift->add(1); $foreign->add(1); $unknown->add('add');
  }
}`,
    },
    ["Logs.log", "Cart.__construct", "Cart.make", "Cart.add"],
  ));

test("PHP: too few arguments are a certain break, unless something else may take the call", () => {
  const library = (more: string) => `<?php namespace Shop;
function total($n${more}) {}
if (!function_exists('Shop\\shim')) { function shim($n${more}) {} }
class Cart { function __construct(int $n${more}) {} static function of($n${more}) {} }
class Job { function run($n${more}) {} }
trait A { function run($n${more}) {} }
`;
  return expectMarkedBreaks(
    {
      "lib.php": library(""),
      "B.php": php`namespace Shop;
trait B { function run($n) {} }`,
      "use.php": php`namespace Shop;
total(1); // BROKEN
total(n: 1); // BROKEN
new Cart(1); // BROKEN
Cart::of(1); // BROKEN
total(1, rate: 2); total(...$all); total(...); shim(1);
try { total(1); } catch (\Error $error) {}
class Both { use B, A { B::run insteadof A; } }
(new Both)->run(1);
function pick($c) { $job = new Both; if ($c) { $job = new Job; return; } $job->run(1); }
`,
    },
    { "lib.php": library(", $rate") },
  );
});
