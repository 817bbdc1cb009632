// The query gives each language its own copy of the files, from which the build drops the other language.
export default import.meta.glob<object>(['../texts/*.ts', '!../texts/{index,admin}.ts'], {
  import: 'en',
  query: '?en',
  eager: true,
});
