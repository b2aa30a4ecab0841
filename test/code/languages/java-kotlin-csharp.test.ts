import { test } from "vitest";
import { expectMarkedCallers } from "../support.ts";

test("Java: follows packages, imports, overloads and interfaces", () =>
  expectMarkedCallers(
    {
      "shop/Source.java": "package shop;\npublic interface Source { String get(int key); }\n",
      "shop/Carts.java": "package shop;\npublic class Carts { public static Cart open() { return null; } }\n",
      "shop/Cart.java": `package shop;
public class Cart implements Source {
  public static final String LIMIT = "OLD";
  public Cart(int size) { log("OLD"); }
  public Cart() { this(1); } // <- Cart.Cart
  public static String total() { return "OLD"; }
  public String get(int key) { return "OLD"; }
  public String get(int key, int other) { return get(key); } // <- Cart.get
}
`,
      "app/Main.java": `package app;
import shop.*;
import static shop.Cart.total;
class Main extends Cart {
  private Cart spare;
  Main() { super(2); } // <- Cart.Cart
  void run(Source source, java.util.Map<String, String> map, int get) {
    var made = new Cart(1); // <- Cart.Cart
    new Cart();
    made.get(1); // <- Cart.get
    made.get(1, 2);
    this.spare.get(1); // <- Cart.get
    get(1); // <- Cart.get
    source.get(1); // <- Cart.get
    Carts.open().get(1); // <- Cart.get
    map.get(1);
    list.forEach(shop.Cart::total); // <- Cart.total
    print(Cart.LIMIT); // <- Cart.LIMIT
  }
}
class Other { void run() { total(); } } // <- Cart.total
`,
      "other/Cart.java": "package other;\nclass Cart { static void total() {} void run() { Cart.total(); } }\n",
    },
    ["Cart.LIMIT", "Cart.Cart", "Cart.total", "Cart.get"],
  ));

test("Kotlin: follows packages, imports, companions and extensions, also from Java", () =>
  expectMarkedCallers(
    {
      "shop/Things.kt": `package shop
fun total(a: Int = 1) = "OLD"
fun String.toSlug() = "OLD"
open class Cart(val owner: String = "OLD") {
  fun get(key: Int): String {
    return "OLD"
  }
  companion object {
    fun load(): Cart = read("OLD")
  }
}
`,
      "shop/Near.kt": "package shop\nval near = total() // <- total\n",
      "app/Main.kt": `package app
import shop.Cart
import shop.total as sum
import shop.*
class Main(private val spare: Cart?) : Cart("a") { // <- Cart.constructor
  fun run(map: Map<Int, Int>, name: String) {
    val made = Cart(owner = "b") // <- Cart.constructor
    made.get(1) // <- Cart.get
    spare?.get(1) // <- Cart.get
    get(1) // <- Cart.get
    Cart.load().get(1) // <- Cart.load Cart.get
    map.get(1)
    sum(1) // <- total
    total() // <- total
    name.toSlug() // <- String.toSlug
  }
}
`,
      "app/Old.java": `package app;
import shop.Cart;
class Old { void run(Cart cart) { cart.get(1); } } // <- Cart.get
`,
    },
    ["total", "String.toSlug", "Cart.constructor", "Cart.get", "Cart.load"],
  ));

test("C#: follows namespaces, usings, partial classes and extensions", () =>
  expectMarkedCallers(
    {
      "Shop/Cart.cs": `namespace Shop.Core;
public partial class Cart {
  public Cart(int size) { Log("OLD"); }
  public string Get<T>(int key) => "OLD";
}
public static class Extensions {
  public static string Total(this Cart cart) => "OLD";
}
`,
      "Shop/Cart.More.cs": `namespace Shop {
  namespace Core {
    public partial class Cart { void First() { Get<int>(1); } } // <- Cart.Get
  }
}
`,
      "App/GlobalUsings.cs": "global using Shop.Core;\n",
      "App/Main.cs": `using Basket = Shop.Core.Cart;
namespace App;
class Main : Cart {
  Main() : base(1) {} // <- Cart.Cart
  public Cart Cart { get; }
  async void Run(Dictionary<int, int> map, Basket? basket) {
    var made = new Cart(1); // <- Cart.Cart
    made.Get<int>(1); // <- Cart.Get
    basket?.Get<int>(key: 1); // <- Cart.Get
    this.Cart.Total(); // <- Cart.Total
    base.Get<int>(1); // <- Cart.Get
    map.Get(1);
  }
}
`,
    },
    ["Cart.Cart", "Cart.Get", "Cart.Total"],
  ));
