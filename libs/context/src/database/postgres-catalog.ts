// Each statement names pg_catalog, by which STATEMENTS leaves Atrium's own out.

/** Ordinary tables, partitioned and foreign ones, and views, of which the role may read something. */
const WITH_READABLE = `
  WITH named AS (
    SELECT c.oid, c.relkind, c.reltuples, c.relispartition, n.nspname,
           CASE n.nspname WHEN 'public' THEN '' ELSE n.nspname || '.' END || c.relname AS name
    FROM pg_catalog.pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relkind IN ('r', 'p', 'f', 'v', 'm')),
  readable AS (
    SELECT * FROM named
    WHERE nspname !~ '^pg_' AND nspname <> 'information_schema' AND NOT relispartition
      AND has_any_column_privilege(oid, 'SELECT')
      AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = oid AND deptype = 'e'))`;

const columnNames = (table: string, numbers: string): string => `
  ARRAY(SELECT attname::text FROM unnest(${numbers}) WITH ORDINALITY AS part(number, place)
        JOIN pg_attribute ON attrelid = ${table} AND attnum = number ORDER BY place)`;

/** In any schema, and whether or not the role may read it. */
export const TABLE_WITH_COLUMNS = `
  SELECT json_build_object() AS entry FROM pg_catalog.pg_attribute
  WHERE attname = ANY ($1) GROUP BY attrelid HAVING count(*) = cardinality($1)`;

export const TABLES = `${WITH_READABLE}
  SELECT json_strip_nulls(json_build_object(
    'name', name,
    'type', CASE WHEN relkind IN ('v', 'm') THEN 'view' ELSE 'table' END,
    'comment', obj_description(oid, 'pg_class'),
    'estimatedRows', CASE WHEN reltuples > 0 THEN reltuples::bigint END,
    'columns', ARRAY(
      SELECT json_build_object(
        'name', attname, 'type', format_type(atttypid, atttypmod), 'nullable', NOT attnotnull,
        'default', pg_get_expr(adbin, adrelid), 'comment', col_description(attrelid, attnum))
      FROM pg_attribute LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
      WHERE attrelid = readable.oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum))) AS entry
  FROM readable ORDER BY name`;

export const INDEXES = `${WITH_READABLE}
  SELECT json_strip_nulls(json_build_object(
    'table', name, 'name', relname,
    'columns', ${columnNames('indrelid', '(indkey::int2[])[0:indnkeyatts - 1]')},
    'unique', indisunique,
    'definition', CASE WHEN indexprs IS NOT NULL OR indpred IS NOT NULL THEN pg_get_indexdef(indexrelid) END)) AS entry
  FROM readable JOIN pg_index ON indrelid = readable.oid JOIN pg_class own ON own.oid = indexrelid
  ORDER BY name, relname`;

export const CONSTRAINTS = `${WITH_READABLE}
  SELECT json_strip_nulls(json_build_object(
    'table', readable.name, 'name', conname,
    'type', CASE contype WHEN 'p' THEN 'primary key' WHEN 'f' THEN 'foreign key' WHEN 'u' THEN 'unique'
                         WHEN 'c' THEN 'check' ELSE 'exclusion' END,
    'columns', ${columnNames('conrelid', 'conkey')},
    'references', CASE contype WHEN 'f' THEN
      json_build_object('table', target.name, 'columns', ${columnNames('confrelid', 'confkey')}) END,
    'definition', CASE WHEN contype IN ('c', 'x') THEN pg_get_constraintdef(own.oid) END)) AS entry
  FROM readable JOIN pg_constraint own ON conrelid = readable.oid LEFT JOIN named target ON target.oid = confrelid
  WHERE contype IN ('p', 'f', 'u', 'c', 'x') AND conparentid = 0 ORDER BY readable.name, conname`;

/** Only what a look at the catalog leaves as it is, or no context could be cached. */
export const METRICS = `
  SELECT json_build_object(
    'sizeBytes', pg_catalog.pg_database_size(current_database()),
    'sequentialScans', coalesce(sum(seq_scan), 0), 'indexScans', coalesce(sum(idx_scan), 0),
    'deadRows', coalesce(sum(n_dead_tup), 0)) AS entry
  FROM pg_stat_user_tables`;

export const STATEMENTS_SCHEMA = `
  SELECT to_json(extnamespace::regnamespace::text) AS entry
  FROM pg_catalog.pg_extension WHERE extname = 'pg_stat_statements'`;

/** Other kinds of statement, such as ALTER ROLE, are recorded word for word, and so are left out. */
export const statementsIn = (schema: string): string => `
  SELECT json_build_object(
    'sql', query, 'calls', calls, 'meanMs', round(mean_exec_time::numeric, 2),
    'maxMs', round(max_exec_time::numeric, 2)) AS entry
  FROM ${schema}.pg_stat_statements
  WHERE dbid = (SELECT oid FROM pg_catalog.pg_database WHERE datname = current_database())
    AND query ~* '^(\\s|\\(|--[^\\n]*\\n|/\\*[^*]*\\*/)*(select|with|insert|update|delete|merge)\\M' AND query !~ 'pg_catalog'
  ORDER BY total_exec_time DESC LIMIT 25`;
