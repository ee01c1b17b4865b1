# Every order of a SERIALIZABLE check for children and a check for their parent, with no foreign key.

setup {
  CREATE TABLE rooms (id int, opens date, PRIMARY KEY (id, opens));
  CREATE TABLE bookings (id int PRIMARY KEY, room int, day date);
  INSERT INTO rooms VALUES (1, '2030-01-01');
}
teardown { DROP TABLE rooms, bookings; }

session guest
setup { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step find_room { SELECT count(*) FROM rooms WHERE id = 1 AND opens <= '2030-06-01'; }
step book { INSERT INTO bookings VALUES (1, 1, '2030-06-01'); }
step guest_ends { COMMIT; }

session keeper
setup { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step find_bookings { SELECT count(*) FROM bookings WHERE room = 1; }
step close_room { DELETE FROM rooms WHERE id = 1; }
step keeper_ends { COMMIT; }
