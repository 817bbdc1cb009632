import { Injectable } from '@nestjs/common';
import { Gateway } from './gateway.client.js';
import * as rows from './rows.js';
import { itemSchema, itemsOf } from './rows.js';

export type StaffKey = 'STAFFID' | 'CODE' | 'MAIL' | 'CELLPHONE';

/** The calls that read a company's templates and directories. Lists hold disabled rows too. */
@Injectable()
export class LookupsApi {
  constructor(private readonly gateway: Gateway) {}

  templates(): Promise<rows.Item[]> {
    const call = { path: '/v1/specifications/latestByType', query: { type: 'requisition' } };
    return this.gateway.read(call, itemsOf(itemSchema));
  }

  specifications(templateIds: string[]): Promise<rows.Specification[]> {
    return this.gateway.readByIds(
      '/v2/specifications/byIds/',
      templateIds,
      itemsOf(rows.specificationSchema),
    );
  }

  globalFields(): Promise<rows.Property[]> {
    const call = { path: '/v1.1/property', query: { type: 'flow.FlowForm' } };
    return this.gateway.read(call, itemsOf(rows.propertySchema));
  }

  feeTypes(): Promise<rows.Item[]> {
    return this.gateway.read({ path: '/v1/feeTypes' }, itemsOf(itemSchema));
  }

  feeForms(ids: string[]): Promise<rows.FeeForm[]> {
    const call = { path: '/v2/specifications/feeType/byIdsAndCodes', body: { ids, codes: [] } };
    return this.gateway.read(call, itemsOf(rows.feeFormSchema));
  }

  trips(): Promise<rows.Trip[]> {
    return this.gateway.read({ path: '/v2/specifications/byTravelTemplate' }, itemsOf(rows.tripSchema));
  }

  /** Finds only those who are still employed. */
  staffBy(type: StaffKey, value: string): Promise<rows.Staff[]> {
    const call = { path: '/v1/staffs/getStaffIds', body: { type, conditionIds: [value] } };
    return this.gateway.read(call, itemsOf(rows.staffSchema));
  }

  staff(query: { active?: boolean } = {}): Promise<rows.Staff[]> {
    return this.gateway.readAll({ path: '/v1.1/staffs', query }, rows.staffSchema);
  }

  departments(): Promise<rows.Item[]> {
    return this.gateway.readAll({ path: '/v1/departments' }, itemSchema);
  }

  archives(): Promise<rows.Item[]> {
    return this.gateway.readAll({ path: '/v1/dimensions' }, itemSchema);
  }

  archiveItems(dimensionId: string): Promise<rows.Item[]> {
    return this.gateway.readAll(
      { path: '/v1/dimensions/items/withVisibility', query: { dimensionId } },
      itemSchema,
    );
  }

  /** A tree from the provinces down. An empty name asks for all of it. */
  cities(name: string): Promise<rows.City[]> {
    const call = { path: '/v1/city/getCityList', body: { name, code: '', parentId: '' } };
    return this.gateway.read(call, itemsOf(rows.citySchema));
  }

  city(id: string): Promise<rows.City> {
    return this.gateway.read({ path: '/v1/city/getCity', query: { id } }, rows.valueOf(rows.citySchema));
  }

  payees(): Promise<rows.Payee[]> {
    // Without all three filters, even empty ones, the answer is 404.
    const query = { ids: '', names: '', cardNos: '' };
    return this.gateway.readAll({ path: '/v2.1/payeeInfos', query }, rows.payeeSchema);
  }

  objects(entityId: string): Promise<rows.Item[]> {
    return this.gateway.readAll({ path: '/v2.1/datalink', query: { entityId } }, itemSchema);
  }

  /** An employee's approved requisitions that are still open. */
  openRequisitions(staffId: string): Promise<rows.Item[]> {
    const call = { path: '/v1/requisition/getData', query: { staffId, state: 'PROCESS' }, body: {} };
    return this.gateway.readAll(call, itemSchema);
  }

  rates(): Promise<rows.Rates[]> {
    return this.gateway.read({ path: '/v2.1/currency' }, itemsOf(rows.ratesSchema));
  }
}
