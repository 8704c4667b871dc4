declare module 'bibtex-parse' {
  export type Value =
    | { datatype: 'braced' | 'quoted' | 'number' | 'identifier'; value: string }
    | { datatype: 'concatinate'; value: Value[] }
    | { datatype: 'null'; value: null };
  export type Field = Value & { name: string };
  export type Item =
    | { itemtype: 'entry'; type: string; fields: Field[] }
    | ({ itemtype: 'string' } & Field)
    | { itemtype: 'comment' | 'preamble' };

  const parser: { parse(text: string, options: { number: 'string' }): Item[] };
  export default parser;
}
