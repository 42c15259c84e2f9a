/** Evaluates the `when` clause of a key binding. Extensions cannot ask the editor to. */

export type Context = (key: string) => unknown;

const TOKEN = /&&|\|\||[!=]==?|=~|[!()]|'[^']*'|(?<==~\s*)\/(?:\\.|[^/])+\/\w*|[^\s()!=&|]+/g;

/** False for a clause that is malformed, or that uses a rarer operator such as `in` or `<`. */
export function holds(clause: string, context: Context): boolean {
  const tokens: string[] = clause.match(TOKEN) ?? ["true"];
  const take = (...wanted: string[]) => wanted.includes(tokens[0] ?? "") && Boolean(tokens.shift());
  const operand = () => tokens.shift()?.replace(/^'(.*)'$/, "$1") ?? "";

  const any = (): boolean => series("||", all).includes(true);
  const all = (): boolean => !series("&&", term).includes(false);
  const series = (operator: string, read: () => boolean) => {
    const values = [read()];
    while (take(operator)) {
      values.push(read());
    }
    return values;
  };
  const term = (): boolean => {
    if (take("!")) {
      return !term();
    }
    if (take("(")) {
      const value = any();
      return take(")") && value;
    }
    const key = operand();
    const value = key === "true" || context(key);
    const equals = (text: string) => (text === "false" ? !value : String(value) === text);
    if (take("==", "===")) {
      return equals(operand());
    }
    if (take("!=", "!==")) {
      return !equals(operand());
    }
    if (take("=~")) {
      const [, source = "", flags] = /^\/(.*)\/(\w*)$/.exec(operand()) ?? [];
      return new RegExp(source, flags).test(String(value));
    }
    return Boolean(value);
  };

  try {
    return any() && tokens.length === 0;
  } catch {
    return false; // a faulty regular expression
  }
}
