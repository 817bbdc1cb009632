import { expect, test } from '@jest/globals';
import { dependenciesIn } from './manifests.js';

test.each([
  [
    'package.json',
    '{"dependencies": {"a": "^1"}, "devDependencies": {"b": "2"}, "peerDependencies": null}',
    ['a ^1 production', 'b 2 development'],
  ],
  [
    'composer.json',
    '{"require": {"a/b": "^1"}, "require-dev": {"c/d": "2"}}',
    ['a/b ^1 production', 'c/d 2 development'],
  ],
  [
    'pyproject.toml',
    '[project]\ndependencies = ["a[x]>=1; os_name == \'nt\'"]\noptional-dependencies.x = ["b"]\n[tool.poetry.dependencies]\npython = "3"\nc = {version = "2"}',
    ['a >=1 production', 'b * optional', 'c 2 production'],
  ],
  [
    'api/requirements-dev.txt',
    '# tools\r\n-r base.txt\r\na==1.2 # why\r\ngit+https://example.com/b\r\nc\r\n',
    ['a 1.2 development', 'c * development'],
  ],
  [
    'go.mod',
    'module m\ngo 1.22\nrequire a.io/b v1.0.0\nrequire (\n\t// why not\n\tc.io/d v2.0.0 // indirect\n)',
    ['a.io/b v1.0.0 production', 'c.io/d v2.0.0 production'],
  ],
  [
    'Cargo.toml',
    '[dependencies]\na = "1"\nb = {path = "../b"}\n[dev-dependencies.c]\nversion = "2"',
    ['a 1 production', 'b * production', 'c 2 development'],
  ],
  [
    'Gemfile',
    "gem 'a', '~> 1', '< 3'\ngroup :test do\n  gem 'b'\nend\ngem \"c\", require: false",
    ['a ~> 1, < 3 production', 'b * development', 'c * production'],
  ],
  [
    'pom.xml',
    '<project><dependencies><!-- <dependency/> --><dependency><groupId>g</groupId><artifactId>a</artifactId><version>1</version><scope>test</scope></dependency></dependencies></project>',
    ['g:a 1 development'],
  ],
])('%s', (path, text, expected) => {
  expect(dependenciesIn(path, text)?.map((dependency) => Object.values(dependency).join(' '))).toEqual(
    expected,
  );
});

test.each(['package.json', 'Cargo.toml'])('a broken %s gives no list, rather than an empty one', (path) => {
  expect(dependenciesIn(path, '{"dependencies": ')).toBeUndefined();
});
