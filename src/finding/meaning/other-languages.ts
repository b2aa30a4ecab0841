// Findings in a language other than English: their function words, the names of common defects, and words without spaces.

const wordsIn = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

/** German, then French, Spanish, Portuguese, Italian and Dutch. None is a word of English reviews or a usual name in code. */
const FUNCTION_WORDS = wordsIn(`
  aber alle als auch auf aus bei beim bevor da dabei dadurch daher damit dann das dass dem den denn der deshalb die
  dies diese diesem diesen dieser dieses durch ein eine einem einen einer eines er fehlend fehlende fehlender fehlendes
  fehler fehlt falsch falsche falscher falsches führt für haben ist jede jeden jeder jedes jedoch kann kein keine keinen
  können mit möglich mögliche möglicher muss nach nicht nie noch nur ob oder ohne sein sich sie sind sodass sollte
  statt über um und unter vom von vor während weil wenn werden wie wird wurde zu zum zur zwischen
  aux avec ce cette dans des donc du est et la le les mais ne par pas peut pour qui que sans si sont sur une
  al cuando el las los para pero por puede se sin una  com não pode uma  che della di il può questo
  dat een geen het niet voor wordt zijn`);

const ENGLISH = wordsIn("the is are and not of to when this that for with it by be on from");

const CASELESS_SHARE = 0.2;

export const isFunctionWord = (word: string): boolean => FUNCTION_WORDS.has(word);

/** Whether a text has more marks of another language than of English. Quoted code is no mark of either. */
export function isOtherLanguage(text: string): boolean {
  const words =
    text
      .replace(/`[^`]*`|"[^"]*"/g, " ")
      .toLowerCase()
      .match(/\p{L}+/gu) ?? [];
  const letters = words.join("");
  // A script without letter case may lack spaces too, so it is measured in letters.
  if (letters.replace(/\P{Lo}/gu, "").length > CASELESS_SHARE * letters.length) return true;
  const marks = words.filter((word) => FUNCTION_WORDS.has(word) || /(?![a-z])\p{Ll}/u.test(word)).length;
  return marks > Math.max(1, words.filter((word) => ENGLISH.has(word)).length);
}

/** German and Japanese wordings of the common defects, by an English word for each. */
const GLOSSARY = Object.entries({
  zero: /durch null|nullbasiert|\bleer\w*|ゼロ|空(?=[のでに配文])/giu,
  null: /\bnull(?:zugriff|zeiger|pointer|referenz|wert)\w*|dereferenz\w*|ヌル|未定義/giu,
  crash: /\b(?:absturz|abstürz|stürzt|ausnahme|wirft|geworfen)\w*|クラッシュ|例外|異常終了|スロー/giu,
  injection: /\b(?:injektion|einschleus|unmaskiert|maskier|bereinig)\w*|インジェクション|エスケープ|サニタイズ/giu,
  concatenate: /\b(?:interpolier|verkett|konkatenier|parametrisier)\w*|連結|埋め込|パラメータ化|プレースホルダ/giu,
  bounds: /über das ende|außerhalb de[rs]|\b(?:array|index|bereichs)grenze\w*|オフバイワン|範囲外|境界|末尾を超/giu,
  leak: /\w*leck\w*|\b(?:geschlossen|freigegeben|freigabe)\w*|リーク|解放|閉じ|クローズ/giu,
  race: /\b(?:gleichzeitig|nebenläufig|parallele|wettlauf|atomar)\w*|競合|並行|同時|レースコンディション|排他/giu,
  await: /\b(?:abgewartet|asynchron)\w*|非同期|待機/giu,
  secret: /\b(?:passwort|kennwort|zugangsdaten|geheim)\w*|パスワード|認証情報|機密|シークレット/giu,
  permission: /\b(?:berechtigung|autorisier|unbefugt)\w*|権限|認可/giu,
  swallow: /\b(?:verschluck|ignorier|unterdrück|verworfen|stillschweigend)\w*|握りつぶ|無視/giu,
  divide: /\b(?:dividier|nenner)\w*|除算|で割|分母/giu,
  infinite: /\b(?:endlos|unendlich)\w*|無限/giu,
  invert: /\b(?:vertauscht|umgekehrt|invertiert)\w*|反転|逆(?=に|で|転)/giu,
  unused: /\b(?:ungenutzt|unbenutzt|unerreichbar)\w*|未使用|到達不能/giu,
  stale: /\bveraltet\w*|古い/giu,
  typo: /\b(?:tipp|schreib)fehler\w*|タイポ|誤字|スペルミス/giu,
  slow: /\b(?:langsam|ineffizient|quadratisch)\w*|非効率|遅い/giu,
});

/** What any Japanese finding says, and its kana that only inflect or join words. */
const JAPANESE_FILLER = /可能性|場合|問題|発生|必要|エラー|バグ|\p{Script=Hiragana}+/gu;

/** The text with the common defects named in English, and with a space wherever a Japanese word ends. */
export function inCommonTerms(text: string): string {
  return GLOSSARY.reduce((rest, [word, wordings]) => rest.replace(wordings, ` ${word} `), text.normalize("NFKC"))
    .replace(JAPANESE_FILLER, " ")
    .replace(/[\p{Script=Katakana}ー]+|\p{Script=Han}+/gu, " $& ");
}

const PIECE_LENGTH = 4;

/** Overlapping pieces of a word, which its inflections and its compounds share: "Schleifenbedingung" and "Schleife". */
export function piecesOf(word: string): string[] {
  const plain = word.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("ß", "ss");
  const stem = plain.replace(/(?<=.{4})(?:ungen|ung|en|er|es|em|e|s|t)$/, "");
  return Array.from({ length: Math.max(1, stem.length - PIECE_LENGTH + 1) }, (_, at) =>
    stem.slice(at, at + PIECE_LENGTH),
  );
}
