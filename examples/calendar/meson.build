project('calendar', 'c')

cc = meson.get_compiler('c')
assert(cc.run('int main(void) { return 0; }', name: 'a program').returncode() == 0)
maths = cc.find_library('m', required: false)

calendar = library('calendar', 'calendar.c', dependencies: maths)
foreach name : ['leap', 'year']
  test(name, executable('test_' + name, 'test_' + name + '.c', link_with: calendar))
endforeach
