SET NAMES utf8mb4;
SET @run_by = "payroll's batch";
CREATE TABLE staff (
  id INT UNSIGNED AUTO_INCREMENT PRIMARY KEY, surname VARCHAR(40) NOT NULL, grade CHAR(1) NOT NULL,
  hourly DECIMAL(6,2) NOT NULL, extras JSON, INDEX (grade)
) ENGINE=InnoDB;
CREATE TABLE shifts (staff INT UNSIGNED, worked DATE, minutes SMALLINT, PRIMARY KEY (staff, worked));
CREATE TABLE slips (staff INT UNSIGNED PRIMARY KEY, gross DECIMAL(9,2), note TINYTEXT);
INSERT INTO staff (surname, grade, hourly, extras) VALUES
  ('O\'Hara', 'B', 21.84, '{"travel": 39}'),
  ('Okafor', 'A', 11.47, '{"travel": 0}'),
  ('Varga; jr', 'C', 28.42, '{"travel": 7}'),
  ('Mc\"Coy\"', 'B', 22.40, '{"travel": 20}'),
  ('O\'Hara', 'B', 28.37, '{"travel": 34}'),
  ('Okafor', 'B', 17.73, '{"travel": 20}'),
  ('Varga; jr', 'A', 29.16, '{"travel": 37}'),
  ('Lind', 'A', 23.23, '{"travel": 31}'),
  ('O\'Hara', 'C', 12.19, '{"travel": 19}'),
  ('D\'Souza', 'C', 15.46, '{"travel": 16}'),
  ('Okafor', 'B', 20.64, '{"travel": 25}'),
  ('O\'Hara', 'C', 14.56, '{"travel": 10}'),
  ('Mc\"Coy\"', 'C', 11.26, '{"travel": 35}'),
  ('O\'Hara', 'B', 28.80, '{"travel": 16}'),
  ('O\'Hara', 'B', 16.54, '{"travel": 1}'),
  ('Varga; jr', 'B', 25.16, '{"travel": 10}'),
  ('D\'Souza', 'C', 17.55, '{"travel": 22}'),
  ('Mc\"Coy\"', 'C', 29.59, '{"travel": 26}'),
  ('Varga; jr', 'A', 11.37, '{"travel": 29}'),
  ('Okafor', 'C', 12.20, '{"travel": 25}'),
  ('Mc\"Coy\"', 'C', 28.38, '{"travel": 11}'),
  ('Mc\"Coy\"', 'C', 25.55, '{"travel": 0}'),
  ('Mc\"Coy\"', 'A', 22.61, '{"travel": 37}'),
  ('Varga; jr', 'B', 23.77, '{"travel": 24}'),
  ('Lind', 'B', 13.38, '{"travel": 1}'),
  ('Varga; jr', 'A', 11.24, '{"travel": 9}'),
  ('O\'Hara', 'C', 27.86, '{"travel": 32}'),
  ('Varga; jr', 'A', 25.46, '{"travel": 12}'),
  ('D\'Souza', 'B', 29.95, '{"travel": 21}'),
  ('Lind', 'C', 12.41, '{"travel": 14}'),
  ('Varga; jr', 'C', 16.89, '{"travel": 2}'),
  ('D\'Souza', 'B', 19.14, '{"travel": 11}'),
  ('Varga; jr', 'T', 27.33, '{"travel": 0}'),
  ('O\'Hara', 'B', 11.54, '{"travel": 39}'),
  ('Lind', 'C', 18.48, '{"travel": 19}'),
  ('Okafor', 'C', 29.95, '{"travel": 34}'),
  ('O\'Hara', 'A', 18.21, '{"travel": 37}'),
  ('O\'Hara', 'A', 13.29, '{"travel": 18}'),
  ('D\'Souza', 'B', 27.90, '{"travel": 29}'),
  ('Lind', 'C', 18.62, '{"travel": 24}');
INSERT IGNORE INTO shifts VALUES
  (2, '2030-05-05', 556),
  (3, '2030-05-09', 552),
  (4, '2030-05-01', 556),
  (5, '2030-05-14', 127),
  (6, '2030-05-13', 420),
  (7, '2030-05-12', 303),
  (8, '2030-05-15', 477),
  (9, '2030-05-27', 312),
  (10, '2030-05-07', 142),
  (11, '2030-05-16', 495),
  (12, '2030-05-18', 364),
  (13, '2030-05-12', 299),
  (14, '2030-05-03', 333),
  (15, '2030-05-28', 296),
  (16, '2030-05-12', 321),
  (17, '2030-05-09', 468),
  (18, '2030-05-02', 420),
  (19, '2030-05-22', 270),
  (20, '2030-05-24', 164),
  (21, '2030-05-11', 396),
  (22, '2030-05-20', 293),
  (23, '2030-05-15', 370),
  (24, '2030-05-16', 456),
  (25, '2030-05-16', 123),
  (26, '2030-05-26', 241),
  (27, '2030-05-18', 351),
  (28, '2030-05-18', 295),
  (29, '2030-05-20', 243),
  (30, '2030-05-20', 527),
  (31, '2030-05-13', 562),
  (32, '2030-05-23', 521),
  (33, '2030-05-20', 138),
  (34, '2030-05-13', 289),
  (35, '2030-05-04', 399),
  (36, '2030-05-13', 235),
  (37, '2030-05-19', 150),
  (38, '2030-05-16', 216),
  (39, '2030-05-19', 181),
  (40, '2030-05-16', 369),
  (1, '2030-05-03', 539),
  (2, '2030-05-05', 284),
  (3, '2030-05-06', 125),
  (4, '2030-05-05', 573),
  (5, '2030-05-22', 436),
  (6, '2030-05-18', 232),
  (7, '2030-05-02', 434),
  (8, '2030-05-20', 156),
  (9, '2030-05-05', 320),
  (10, '2030-05-13', 245),
  (11, '2030-05-12', 470),
  (12, '2030-05-23', 557),
  (13, '2030-05-28', 461),
  (14, '2030-05-07', 501),
  (15, '2030-05-24', 157),
  (16, '2030-05-27', 307),
  (17, '2030-05-07', 504),
  (18, '2030-05-09', 151),
  (19, '2030-05-19', 438),
  (20, '2030-05-22', 449),
  (21, '2030-05-09', 587),
  (22, '2030-05-01', 265),
  (23, '2030-05-21', 351),
  (24, '2030-05-27', 433),
  (25, '2030-05-16', 584),
  (26, '2030-05-16', 572),
  (27, '2030-05-02', 169),
  (28, '2030-05-16', 131),
  (29, '2030-05-06', 565),
  (30, '2030-05-13', 253),
  (31, '2030-05-04', 228),
  (32, '2030-05-18', 380),
  (33, '2030-05-27', 311),
  (34, '2030-05-06', 219),
  (35, '2030-05-01', 455),
  (36, '2030-05-20', 403),
  (37, '2030-05-17', 400),
  (38, '2030-05-21', 221),
  (39, '2030-05-11', 229),
  (40, '2030-05-18', 328),
  (1, '2030-05-19', 467),
  (2, '2030-05-23', 479),
  (3, '2030-05-09', 487),
  (4, '2030-05-27', 197),
  (5, '2030-05-22', 276),
  (6, '2030-05-26', 439),
  (7, '2030-05-20', 141),
  (8, '2030-05-10', 138),
  (9, '2030-05-04', 530),
  (10, '2030-05-10', 305),
  (11, '2030-05-05', 428),
  (12, '2030-05-27', 585),
  (13, '2030-05-06', 437),
  (14, '2030-05-09', 370),
  (15, '2030-05-17', 294),
  (16, '2030-05-01', 487),
  (17, '2030-05-14', 154),
  (18, '2030-05-06', 456),
  (19, '2030-05-25', 247),
  (20, '2030-05-25', 285),
  (21, '2030-05-10', 332),
  (22, '2030-05-12', 184),
  (23, '2030-05-24', 250),
  (24, '2030-05-04', 432),
  (25, '2030-05-05', 307),
  (26, '2030-05-10', 529),
  (27, '2030-05-19', 371),
  (28, '2030-05-07', 230),
  (29, '2030-05-20', 442),
  (30, '2030-05-13', 250),
  (31, '2030-05-19', 234),
  (32, '2030-05-07', 359),
  (33, '2030-05-23', 347),
  (34, '2030-05-24', 137),
  (35, '2030-05-28', 164),
  (36, '2030-05-10', 361),
  (37, '2030-05-04', 393),
  (38, '2030-05-12', 270),
  (39, '2030-05-01', 283),
  (40, '2030-05-03', 314),
  (1, '2030-05-21', 123);

DELIMITER $$
CREATE FUNCTION overtime(mins INT) RETURNS INT DETERMINISTIC
BEGIN
  RETURN IF(mins > 480, (mins - 480) DIV 2, 0);  -- time and a half
END$$

CREATE PROCEDURE pay_month(IN first_day DATE, OUT paid INT)
BEGIN
  DECLARE done BOOL DEFAULT FALSE;
  DECLARE who, mins INT;
  DECLARE level CHAR(1);
  DECLARE rate, bonus DECIMAL(8,2);
  DECLARE people CURSOR FOR
    SELECT s.id, s.grade, s.hourly, SUM(h.minutes + overtime(h.minutes))
    FROM staff s STRAIGHT_JOIN shifts h ON h.staff = s.id
    WHERE h.worked BETWEEN first_day AND LAST_DAY(first_day) GROUP BY s.id;
  DECLARE CONTINUE HANDLER FOR NOT FOUND SET done = TRUE;
  SET paid = 0;
  OPEN people;
  each_one: LOOP
    FETCH people INTO who, level, rate, mins;
    IF done THEN LEAVE each_one; END IF;
    CASE level
      WHEN 'A' THEN SET bonus = 50;
      WHEN 'B' THEN SET bonus = (SELECT extras->>'$.travel' FROM staff WHERE id = who);
      WHEN 'C' THEN SET bonus = 0;
    END CASE;
    INSERT INTO slips VALUES (who, rate * mins / 60 + bonus, CONCAT('by ', @run_by, '; ok'))
      ON DUPLICATE KEY UPDATE gross = VALUES(gross);
    SET paid = paid + 1;
  END LOOP each_one;
  CLOSE people;
END$$
DELIMITER ;

START TRANSACTION;
CALL pay_month('2030-05-01', @paid);
COMMIT;
SELECT @paid, FORMAT(SUM(gross), 2) FROM slips\G
