import { ComputeModule } from '@app/compute';
import { Module } from '@nestjs/common';
import { PythonRows } from './python-rows.service.js';
import { PythonController } from './python.controller.js';

@Module({
  imports: [ComputeModule],
  controllers: [PythonController],
  providers: [PythonRows],
  exports: [PythonRows],
})
export class PythonModule {}
