import type { Language, Phrase } from '@app/core';
import type { Catalog, CatalogColumn, CatalogTable } from '../../catalog.js';
import type { Choices, Missing, NeededTable, Place, Recipe } from '../../saved.contract.js';
import { everyTable, sameName, sheetParameter } from '../names.js';
import type { Move } from '../periods/calendar.js';
import { mentionsIn } from '../periods/written.js';
import { findNamed, findTable, movedName, nearest, onlyTable, suggestTable } from './match-names.js';
import { missingText, notes } from './wording.js';

/** Which of the new files' tables and columns take the places of a recipe's. */
export class Bindings {
  constructor(
    readonly recipe: Recipe,
    readonly catalog: Catalog,
    readonly choices: Choices,
    readonly move?: Move,
  ) {}

  table(name: string): CatalogTable | undefined {
    const needed = this.recipe.tables.find((table) => table.name === name);
    if (!needed) return undefined;
    const chosen = this.chosenTable(needed);
    if (chosen) return findTable(this.catalog, chosen);
    return findNamed(everyTable(this.catalog), movedName(name, this.move)) ?? onlyTable(this.catalog, needed);
  }

  place({
    table: tableName,
    column: name,
  }: Place): { table: CatalogTable; column: CatalogColumn } | undefined {
    const table = this.table(tableName);
    const column = table && findNamed(table.columns, this.wantedColumn(name));
    return column && { table, column };
  }

  columnName(name: string): string {
    const found = this.recipe.tables
      .filter(({ columns }) => columns.some((column) => column.name === name))
      .flatMap((table) => this.place({ table: table.name, column: name }) ?? []);
    return found[0]?.column.name ?? name;
  }

  /** The names that the run will use. */
  get names(): string[] {
    return this.recipe.tables.flatMap(({ name, columns }) => [
      this.table(name)?.name ?? name,
      ...columns.map((column) => this.columnName(column.name)),
    ]);
  }

  missing(language: Language): Missing[] {
    const all = this.recipe.tables.flatMap((needed) => {
      const table = this.table(needed.name);
      return table ? this.missingColumns(needed, table, language) : this.missingTable(needed, language);
    });
    return all.filter(({ name }, index) => all.findIndex((other) => other.name === name) === index);
  }

  /** How the columns differ from those that the recipe was saved with. */
  changes(): Phrase[] {
    return this.recipe.tables.flatMap(({ name: table, columns }) =>
      columns.flatMap((old) => {
        const column = this.place({ table, column: old.name })?.column;
        if (!column) return [];
        return [
          ...(this.mapped(old.name) ? [notes.mapped(old.name, column.name)] : []),
          ...(column.type === old.type ? [] : [notes.type(old, column)]),
          ...(column.unit === old.unit ? [] : [notes.unit(old, column)]),
        ];
      }),
    );
  }

  private missingTable(needed: NeededTable, language: Language): Missing {
    const wanted = this.chosenTable(needed) ?? movedName(needed.name, this.move);
    return {
      kind: 'sheet',
      name: needed.name,
      text: missingText.sheet(wanted)[language],
      suggestion: suggestTable(this.catalog, needed) ?? null,
      options: everyTable(this.catalog).map(({ name }) => name),
    };
  }

  private missingColumns(needed: NeededTable, table: CatalogTable, language: Language): Missing[] {
    const found = needed.columns.map(({ name }) => findNamed(table.columns, this.wantedColumn(name)));
    const spare = table.columns.filter((column) => !found.includes(column));
    return needed.columns
      .filter((_, index) => !found[index])
      .map(({ name, type }) => {
        const wanted = this.wantedColumn(name);
        // Another month's column is near in its letters alone.
        const candidates = spare.filter((column) => mentionsIn(column.name).length === 0);
        const alike = candidates.filter((column) => column.type === type);
        const near = nearest(
          wanted,
          candidates.map((column) => column.name),
        );
        return {
          kind: 'column',
          name,
          text: missingText.column(wanted, table.name)[language],
          suggestion: near ?? (alike.length === 1 ? alike[0]!.name : null),
          options: spare.map((column) => column.name),
        };
      });
  }

  private chosenTable(needed: NeededTable): string | undefined {
    const given = this.choices.parameters[sheetParameter(this.recipe.tables.indexOf(needed))];
    const isColumn = needed.columns.some(({ name }) => sameName(name, needed.sheet));
    return (
      given?.toString() ?? this.mapped(needed.name) ?? (isColumn ? undefined : this.mapped(needed.sheet))
    );
  }

  private wantedColumn(name: string): string {
    return this.mapped(name) ?? movedName(name, this.move);
  }

  private mapped(name: string): string | undefined {
    return Object.entries(this.choices.mapping).find(([old]) => sameName(old, name))?.[1];
  }
}
