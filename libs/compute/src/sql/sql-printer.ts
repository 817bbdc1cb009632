import type { DuckDBConnection } from '@duckdb/node-api';
import type { CommonTable, Expression, QueryNode, Source } from './syntax-tree.js';

const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?(?:\d[\d.e+-]*|Infinity)/gi;
const BARE_SELECT = 'SELECT 1';

/**
 * Turns SQL into a tree, and any part of that tree back into SQL. DuckDB only prints a complete tree,
 * so in these trees an absent field is null or empty, not left out.
 */
export class SqlPrinter {
  private static bareSelect: QueryNode | undefined;

  private constructor(
    readonly connection: DuckDBConnection,
    private readonly bare: QueryNode,
  ) {}

  static async on(connection: DuckDBConnection): Promise<SqlPrinter> {
    SqlPrinter.bareSelect ??= await parse(connection, BARE_SELECT);
    return new SqlPrinter(connection, SqlPrinter.bareSelect);
  }

  parse(sql: string): Promise<QueryNode> {
    return parse(this.connection, sql);
  }

  async parseExpression(sql: string): Promise<Expression> {
    return (await this.parse(`SELECT ${sql}`)).select_list![0]!;
  }

  async query(node: QueryNode): Promise<string> {
    // DuckDB prints a cross join as a comma, which binds more loosely than a JOIN after it.
    const always = { ref_type: 'REGULAR', condition: this.bare.select_list![0] };
    const json = JSON.stringify(
      { error: false, statements: [{ node, named_param_map: [] }] },
      (_, part: Partial<Source> | null) => (part?.ref_type === 'CROSS' ? { ...part, ...always } : part),
    );
    const exact = json.replace(/\{"digits":"([^"]+)"\}/g, '$1');
    const reader = await this.connection.runAndReadAll('SELECT json_deserialize_sql($1::JSON)', [exact]);
    return String(reader.value(0, 0));
  }

  async expression(expression: Expression): Promise<string> {
    const sql = await this.query({ ...this.bare, select_list: [{ ...expression, alias: '' }] });
    return sql.slice('SELECT '.length);
  }

  /** `SELECT <list> FROM <source>`, with the common tables that the source may name. */
  async select(list: string, source: Source, commonTables: CommonTable[]): Promise<string> {
    const from = (await this.query({ ...this.bare, from_table: source })).slice(BARE_SELECT.length);
    return this.within(commonTables, `SELECT ${list}${from}`);
  }

  /** Each common table gets a level of its own, since an inner one may hide an outer one of the same name. */
  async within(commonTables: CommonTable[], sql: string): Promise<string> {
    for (const table of commonTables.toReversed()) {
      const head = await this.query({ ...this.bare, cte_map: { map: [table] } });
      sql = `${head.slice(0, -BARE_SELECT.length)} FROM (${sql})`;
    }
    return sql;
  }

  async columnsOf(source: Source, commonTables: CommonTable[]): Promise<string[]> {
    const sql = await this.select('*', source, commonTables);
    return (await this.connection.run(`FROM (${sql}) LIMIT 0`)).columnNames();
  }
}

async function parse(connection: DuckDBConnection, sql: string): Promise<QueryNode> {
  const reader = await connection.runAndReadAll('SELECT json_serialize_sql($1::VARCHAR)', [sql]);
  // A number that JavaScript would write differently, such as an 18-digit id, travels as its digits.
  const json = String(reader.value(0, 0)).replace(STRING_OR_NUMBER, (token) =>
    token.startsWith('"') || JSON.stringify(Number(token)) === token ? token : `{"digits":"${token}"}`,
  );
  return (JSON.parse(json) as { statements: [{ node: QueryNode }] }).statements[0].node;
}
