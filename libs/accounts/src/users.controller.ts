import { type Ok, okSchema } from '@app/core/core.contract.js';
import { IdParam, Returns } from '@app/http';
import { Body, Controller, Delete, Get, Post, Put } from '@nestjs/common';
import { AdminOnly } from './access.js';
import {
  type CreatedUser,
  createdUserSchema,
  type ImportedUser,
  importedUserSchema,
  type NewUser,
  newUserSchema,
  type ToggledUser,
  toggledUserSchema,
  type UserChange,
  userChangeSchema,
  type UserImport,
  userImportSchema,
  userSchema,
  type UserView,
} from './accounts.contract.js';
import { usersFromCsv } from './users-csv.js';
import { Users } from './users.service.js';

@Controller('api/admin/users')
@AdminOnly()
export class UsersController {
  constructor(private readonly users: Users) {}

  @Get()
  @Returns(userSchema.array(), 'All users. Online means a request within the last five minutes.')
  list(): Promise<UserView[]> {
    return this.users.list();
  }

  @Post()
  @Returns(createdUserSchema, 'Add a user')
  add(@Body({ schema: newUserSchema }) user: NewUser): Promise<CreatedUser> {
    return this.users.add(user);
  }

  @Post('import')
  @Returns(importedUserSchema.array(), 'Add all the users of a CSV, or none')
  import(@Body({ schema: userImportSchema }) { csv }: UserImport): Promise<ImportedUser[]> {
    return this.users.addAll(usersFromCsv(csv));
  }

  @Put(':id')
  @Returns(okSchema, "Change a user. A new password ends the user's logins and tokens.")
  async change(@IdParam() id: number, @Body({ schema: userChangeSchema }) change: UserChange): Promise<Ok> {
    await this.users.change(id, change);
    return { ok: true };
  }

  @Delete(':id/company-sign-in')
  @Returns(okSchema, "Detach a user's company account, which ends the user's logins and tokens")
  async detachCompanyAccount(@IdParam() id: number): Promise<Ok> {
    await this.users.detachCompanyAccount(id);
    return { ok: true };
  }

  @Put(':id/toggle')
  @Returns(toggledUserSchema, 'Disable or enable a user')
  toggle(@IdParam() id: number): Promise<ToggledUser> {
    return this.users.toggle(id);
  }
}
