-- Import of time sheets. A week may not be booked at under a tenth of the contract.
CREATE TABLE employee (id INTEGER PRIMARY KEY, badge TEXT NOT NULL UNIQUE, name TEXT NOT NULL, days INTEGER NOT NULL DEFAULT 5);
CREATE TABLE week (
  employee_id INTEGER NOT NULL REFERENCES employee (id),
  monday TEXT NOT NULL,
  hours REAL NOT NULL,
  contract INTEGER NOT NULL CHECK (contract > 0),
  PRIMARY KEY (employee_id, monday),
  CONSTRAINT plausible_share CHECK (hours / contract BETWEEN 0.1 AND 2)
);
CREATE VIEW week_entry AS SELECT e.badge, w.monday, round(w.hours, 1) AS hours FROM week w JOIN employee e ON e.id = w.employee_id;
CREATE TRIGGER week_entry_add INSTEAD OF INSERT ON week_entry BEGIN
  INSERT INTO week SELECT e.id, new.monday, new.hours, e.days * 8 FROM employee e WHERE e.badge = new.badge;
END;
INSERT INTO employee (badge, name) VALUES ('E0001', 'Edith Reyes'),
  ('E0002', 'Edith Moreau'),
  ('E0003', 'Goran Okafor'),
  ('E0004', 'Kirsa Okafor'),
  ('E0005', 'Dev Tanaka'),
  ('E0006', 'Femi Novak'),
  ('E0007', 'Ivo Moreau'),
  ('E0008', 'Ada Tanaka'),
  ('E0009', 'Ivo Okafor'),
  ('E0010', 'Ada Moreau');
ATTACH '' AS clock;
CREATE TABLE clock.punch (badge, day, came, went);
INSERT INTO clock.punch VALUES (4, '2022-03-12', '08:00', '16:00'),
  (1, '2022-03-08', '07:00', '17:00'),
  (9, '2022-03-12', '07:00', '16:00'),
  (9, '2022-03-11', '09:00', '17:00'),
  (5, '2022-03-18', '08:00', '16:00'),
  (3, '2022-03-13', '09:00', '15:00'),
  (5, '2022-03-16', '07:00', '17:00'),
  (9, '2022-03-12', '09:00', '16:00'),
  (10, '2022-03-14', '08:00', '17:00'),
  (7, '2022-03-13', '07:00', '15:00'),
  (1, '2022-03-09', '08:00', '16:00'),
  (4, '2022-03-11', '09:00', '16:00'),
  (1, '2022-03-15', '08:00', '16:00'),
  (7, '2022-03-08', '07:00', '15:00'),
  (1, '2022-03-18', '08:00', '16:00'),
  (2, '2022-03-07', '08:00', '16:00'),
  (5, '2022-03-16', '09:00', '17:00'),
  (4, '2022-03-11', '07:00', '15:00'),
  (5, '2022-03-10', '08:00', '16:00'),
  (3, '2022-03-14', '07:00', '17:00'),
  (9, '2022-03-10', '09:00', '16:00'),
  (3, '2022-03-09', '07:00', '16:00'),
  (2, '2022-03-17', '08:00', '15:00'),
  (10, '2022-03-16', '08:00', '16:00'),
  (10, '2022-03-10', '09:00', '16:00'),
  (4, '2022-03-17', '08:00', '15:00'),
  (9, '2022-03-07', '08:00', '15:00'),
  (4, '2022-03-13', '09:00', '15:00'),
  (10, '2022-03-11', '09:00', '17:00'),
  (1, '2022-03-16', '08:00', '16:00'),
  (5, '2022-03-15', '07:00', '15:00'),
  (1, '2022-03-09', '09:00', '17:00'),
  (8, '2022-03-12', '08:00', '15:00'),
  (10, '2022-03-15', '08:00', '15:00'),
  (5, '2022-03-12', '09:00', '15:00'),
  (10, '2022-03-07', '09:00', '15:00'),
  (9, '2022-03-09', '08:00', '16:00'),
  (5, '2022-03-18', '08:00', '17:00'),
  (10, '2022-03-18', '07:00', '16:00'),
  (2, '2022-03-12', '08:00', '15:00'),
  (10, '2022-03-17', '08:00', '17:00'),
  (8, '2022-03-15', '07:00', '15:00'),
  (2, '2022-03-18', '08:00', '15:00'),
  (3, '2022-03-09', '08:00', '17:00'),
  (2, '2022-03-08', '08:00', '17:00'),
  (5, '2022-03-17', '07:00', '15:00'),
  (10, '2022-03-16', '08:00', '16:00'),
  (10, '2022-03-10', '07:00', '15:00'),
  (1, '2022-03-18', '09:00', '17:00'),
  (1, '2022-03-11', '07:00', '17:00'),
  (1, '2022-03-09', '07:00', '16:00'),
  (2, '2022-03-09', '07:00', '17:00'),
  (2, '2022-03-13', '07:00', '16:00'),
  (2, '2022-03-11', '07:00', '16:00'),
  (9, '2022-03-08', '09:00', '17:00'),
  (10, '2022-03-11', '08:00', '17:00'),
  (7, '2022-03-11', '08:00', '17:00'),
  (7, '2022-03-15', '07:00', '17:00'),
  (5, '2022-03-17', '08:00', '15:00'),
  (3, '2022-03-10', '08:00', '17:00'),
  (8, '2022-03-18', '07:00', '17:00'),
  (10, '2022-03-08', '09:00', '17:00'),
  (4, '2022-03-09', '08:00', '17:00'),
  (3, '2022-03-16', '09:00', '16:00'),
  (5, '2022-03-15', '08:00', '17:00'),
  (9, '2022-03-17', '07:00', '15:00'),
  (10, '2022-03-15', '08:00', '16:00'),
  (4, '2022-03-11', '07:00', '17:00'),
  (5, '2022-03-14', '07:00', '15:00'),
  (10, '2022-03-13', '08:00', '15:00');
DELETE FROM clock.punch WHERE rowid NOT IN (SELECT min(rowid) FROM clock.punch GROUP BY badge, day);
BEGIN;
WITH shift AS (
  SELECT printf('E%04d', badge) AS badge, date(day, 'weekday 0', '-6 days') AS monday,
         (strftime('%s', day || ' ' || went) - strftime('%s', day || ' ' || came)) / 3600 AS hours
  FROM clock.punch
)
INSERT INTO week_entry SELECT badge, monday, sum(hours) FROM shift GROUP BY badge, monday;
COMMIT;
DETACH clock;
SELECT monday, total(hours) FROM week_entry GROUP BY monday;
