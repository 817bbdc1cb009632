import { AdminOnly } from '@app/accounts';
import { IdParam, Returns } from '@app/http';
import { Body, Controller, Get, Put } from '@nestjs/common';
import { type Grants, grantsSchema, type Permission, permissionSchema } from '../context.contract.js';
import { Permissions } from './permissions.service.js';

@Controller('api/admin/users/:id/context-permissions')
@AdminOnly()
export class PermissionsController {
  constructor(private readonly permissions: Permissions) {}

  @Get()
  @Returns(permissionSchema.array(), 'The permissions for context, and which of them a user holds')
  list(@IdParam() id: number): Promise<Permission[]> {
    return this.permissions.list(id);
  }

  @Put()
  @Returns(
    permissionSchema.array(),
    'Grant or withdraw permissions for context. Those not named stay as they are.',
  )
  set(@IdParam() id: number, @Body({ schema: grantsSchema }) grants: Grants): Promise<Permission[]> {
    return this.permissions.set(id, grants);
  }
}
