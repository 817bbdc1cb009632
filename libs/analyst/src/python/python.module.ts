import { ComputeModule } from '@app/compute';
import { FilesModule } from '@app/files';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { PythonRows } from './python-rows.service.js';
import { PythonCheck } from './python.check.js';
import { PythonController } from './python.controller.js';

@Module({
  imports: [ComputeModule, FilesModule, TasksModule],
  controllers: [PythonController],
  providers: [PythonCheck, PythonRows],
  exports: [PythonRows],
})
export class PythonModule {}
