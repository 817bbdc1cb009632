import type {
  AliasView,
  Connection,
  DocumentList,
  ExpenseDocument,
  TemplateFields,
  TemplateList,
} from '@app/ekuaibao/expenses.contract.js';
import { get, type Query } from '../api/queries.js';
import { request } from '../api/request.js';

export const PAGE_SIZE = 20;

function search<Reply>(list: string, params: Record<string, string>): Query<Reply> {
  const query = new URLSearchParams(params).toString();
  return {
    queryKey: ['expense', list, `?${query}`],
    queryFn: () => request('GET', `/expense/${list}?${query}`),
  };
}

export const connectionQuery = get<Connection>('expense', 'connection');
export const templatesQuery = get<TemplateList>('expense', 'templates');
export const aliasesQuery = get<AliasView[]>('expense', 'aliases');

export const templateFieldsQuery = (template: string): Query<TemplateFields> =>
  search('template-fields', { template });

/** The first page is 1. */
export const documentsQuery = (page: number): Query<DocumentList> =>
  search('documents', { offset: String((page - 1) * PAGE_SIZE), limit: String(PAGE_SIZE) });

export const documentQuery = (code: string): Query<{ document: ExpenseDocument }> =>
  get('expense', 'documents', code);

/** The same in the portal, under `/expenses`, and in the API, under `/expense`. */
export const documentPath = (code: string): string => `/documents/${encodeURIComponent(code)}`;
