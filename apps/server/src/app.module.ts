import { AccountsModule } from '@app/accounts';
import { AnalystModule } from '@app/analyst';
import { BipModule } from '@app/bip';
import { Settings } from '@app/config';
import { ContextModule } from '@app/context';
import { PurgeRegistry } from '@app/core';
import { EkuaibaoModule } from '@app/ekuaibao';
import { Shutdown } from '@app/http';
import { McpClientModule, McpServerModule } from '@app/mcp';
import { OpsModule } from '@app/ops';
import { type DynamicModule, Module } from '@nestjs/common';

@Module({
  imports: [
    AccountsModule,
    AnalystModule,
    BipModule,
    ContextModule,
    EkuaibaoModule,
    McpClientModule,
    McpServerModule,
    OpsModule,
  ],
})
export class AppModule {
  static with(settings: Settings): DynamicModule {
    return {
      module: AppModule,
      global: true,
      providers: [{ provide: Settings, useValue: settings }, PurgeRegistry, Shutdown],
      exports: [Settings, PurgeRegistry, Shutdown],
    };
  }
}
