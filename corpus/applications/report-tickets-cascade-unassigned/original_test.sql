-- Monday hand-over report
PRAGMA foreign_keys = ON;
CREATE TABLE team (id INTEGER PRIMARY KEY, name TEXT NOT NULL, closed_on TEXT);
CREATE TABLE agent (id INTEGER PRIMARY KEY, team_id INTEGER NOT NULL REFERENCES team (id) ON DELETE CASCADE, name TEXT NOT NULL, login TEXT UNIQUE);
CREATE TABLE ticket (id INTEGER PRIMARY KEY, subject TEXT NOT NULL, agent_id INTEGER REFERENCES agent (id) ON DELETE SET NULL, priority INTEGER NOT NULL DEFAULT 2, opened TEXT NOT NULL);
CREATE INDEX ticket_assigned ON ticket (priority, agent_id) WHERE agent_id IS NOT NULL;
CREATE TABLE mailbox (subject TEXT, received TEXT, route TEXT);
INSERT INTO team (name) VALUES ('Billing'), ('Hardware'), ('Night desk');
INSERT INTO agent (team_id, name, login) VALUES (2, 'Goran Moreau', 'op1'),
  (3, 'Ivo Moreau', 'op2'),
  (1, 'Edith Reyes', 'op3'),
  (2, 'Ivo Lind', 'op4'),
  (3, 'Bram Okafor', 'op5'),
  (1, 'Cleo Silva', 'op6');
INSERT INTO mailbox VALUES ('Re: spare repair checked', '2022-01-04 09:26', 'OP6@desk.example'),
  ('Re: late label north', '2022-08-01 09:33', 'OP3@desk.example'),
  ('URGENT: small weekly late', '2022-04-19 09:33', 'OP4@desk.example'),
  ('Re: weekly label paper', '2022-03-25 09:19', 'OP3@desk.example'),
  ('sealed winter paper', '2022-11-04 09:24', 'OP6@desk.example'),
  ('URGENT: yard sealed small', '2022-11-15 09:13', 'OP3@desk.example'),
  ('URGENT: spare return north', '2022-08-15 09:12', 'OP6@desk.example'),
  ('paper spare north', '2022-09-25 09:48', 'OP2@desk.example'),
  ('Re: spare label weekly', '2022-08-25 09:58', 'OP3@desk.example'),
  ('checked repair label', '2022-01-02 09:11', 'OP3@desk.example'),
  ('Re: checked blue blue', '2022-03-01 09:10', 'OP3@desk.example'),
  ('URGENT: order order return', '2022-01-28 09:39', 'OP2@desk.example'),
  ('Re: order winter spare', '2022-10-07 09:42', 'OP2@desk.example'),
  ('URGENT: checked weekly small', '2022-08-23 09:10', 'OP6@desk.example'),
  ('URGENT: order order valve', '2022-06-16 09:46', 'OP2@desk.example'),
  ('URGENT: label winter label', '2022-05-11 09:45', 'OP5@desk.example'),
  ('URGENT: repair spare winter', '2022-11-08 09:42', 'OP6@desk.example'),
  ('Re: order blue paper', '2022-01-21 09:30', 'OP6@desk.example'),
  ('URGENT: winter blue order', '2022-03-05 09:30', 'OP6@desk.example'),
  ('return spare weekly', '2022-05-14 09:13', 'OP5@desk.example'),
  ('URGENT: late north yard', '2022-05-25 09:50', 'OP3@desk.example'),
  ('spare checked spare', '2022-11-25 09:51', 'OP6@desk.example'),
  ('checked north weekly', '2022-07-12 09:14', 'OP5@desk.example'),
  ('Re: blue paper repair', '2022-03-18 09:58', 'OP4@desk.example'),
  ('Re: label blue order', '2022-11-12 09:46', 'OP1@desk.example'),
  ('Re: yard return label', '2022-11-12 09:51', 'OP3@desk.example'),
  ('URGENT: repair order valve', '2022-12-08 09:10', 'OP2@desk.example'),
  ('Re: repair paper winter', '2022-11-08 09:11', 'OP5@desk.example'),
  ('Re: north small paper', '2022-08-28 09:43', 'OP1@desk.example'),
  ('Re: yard repair order', '2022-11-04 09:44', 'OP5@desk.example'),
  ('URGENT: sealed label repair', '2022-03-22 09:57', 'OP3@desk.example'),
  ('yard label order', '2022-10-21 09:41', 'OP1@desk.example'),
  ('Re: spare checked north', '2022-05-18 09:10', 'OP1@desk.example'),
  ('Re: winter return repair', '2022-08-10 09:32', 'OP5@desk.example'),
  ('URGENT: return small small', '2022-06-27 09:53', 'OP5@desk.example'),
  ('URGENT: paper weekly winter', '2022-06-18 09:29', 'OP3@desk.example'),
  ('paper repair late', '2022-02-07 09:26', 'OP5@desk.example'),
  ('URGENT: sealed weekly small', '2022-03-16 09:27', 'OP1@desk.example'),
  ('late checked late', '2022-07-27 09:50', 'OP5@desk.example'),
  ('Re: winter return paper', '2022-10-04 09:21', 'OP2@desk.example'),
  ('sealed yard blue', '2022-02-19 09:47', 'OP1@desk.example'),
  ('URGENT: weekly winter return', '2022-02-12 09:16', 'OP5@desk.example'),
  ('yard valve blue', '2022-07-26 09:35', 'OP5@desk.example'),
  ('Re: label blue spare', '2022-07-11 09:31', 'OP5@desk.example'),
  ('sealed paper checked', '2022-10-23 09:22', 'OP3@desk.example'),
  ('weekly paper label', '2022-05-14 09:21', 'OP6@desk.example'),
  ('URGENT: valve yard label', '2022-04-27 09:31', 'OP4@desk.example'),
  ('yard yard weekly', '2022-08-21 09:45', 'OP2@desk.example'),
  ('Re: yard paper blue', '2022-05-17 09:40', 'OP2@desk.example'),
  ('paper label checked', '2022-12-12 09:53', 'OP6@desk.example'),
  ('Re: paper yard label', '2022-06-05 09:56', 'OP1@desk.example'),
  ('Re: return north sealed', '2022-04-10 09:13', 'OP2@desk.example'),
  ('Re: small checked blue', '2022-08-22 09:11', 'OP5@desk.example'),
  ('Re: small yard blue', '2022-03-24 09:49', 'OP5@desk.example'),
  ('return label return', '2022-06-14 09:30', 'OP1@desk.example'),
  ('URGENT: winter winter small', '2022-08-15 09:41', 'OP4@desk.example'),
  ('Re: late blue checked', '2022-07-06 09:57', 'OP4@desk.example'),
  ('URGENT: repair small valve', '2022-07-21 09:39', 'OP5@desk.example'),
  ('return weekly north', '2022-12-05 09:14', 'OP1@desk.example'),
  ('sealed order winter', '2022-09-17 09:15', 'OP4@desk.example'),
  ('Re: north sealed north', '2022-11-25 09:42', 'OP1@desk.example'),
  ('Re: label small yard', '2022-06-16 09:35', 'OP2@desk.example'),
  ('Re: sealed weekly valve', '2022-03-26 09:30', 'OP2@desk.example'),
  ('Re: north small sealed', '2022-08-03 09:28', 'OP1@desk.example'),
  ('Re: weekly sealed weekly', '2022-08-23 09:33', 'OP5@desk.example'),
  ('Re: paper small small', '2022-11-22 09:55', 'OP5@desk.example'),
  ('Re: late repair return', '2022-12-17 09:44', 'OP2@desk.example'),
  ('winter checked label', '2022-05-25 09:26', 'OP4@desk.example'),
  ('URGENT: order north blue', '2022-09-11 09:24', 'OP4@desk.example'),
  ('URGENT: return winter blue', '2022-08-07 09:54', 'OP2@desk.example'),
  ('URGENT: paper small repair', '2022-09-26 09:25', 'OP6@desk.example'),
  ('valve late paper', '2022-07-16 09:22', 'OP6@desk.example'),
  ('URGENT: small yard small', '2022-11-08 09:52', 'OP6@desk.example'),
  ('Re: small label spare', '2022-05-14 09:17', 'OP6@desk.example'),
  ('URGENT: repair yard sealed', '2022-03-01 09:27', 'OP1@desk.example');
INSERT INTO ticket (subject, agent_id, priority, opened)
SELECT replace(m.subject, 'Re: ', ''), a.id, CASE WHEN m.subject LIKE 'urgent%' THEN 1 ELSE 2 END, date(m.received)
FROM mailbox m JOIN agent a ON a.login = lower(substr(m.route, 1, instr(m.route, '@') - 1));
UPDATE team SET closed_on = date('2022-11-15', 'start of month') WHERE name LIKE 'night%';
DELETE FROM team WHERE closed_on < '2023';
CREATE TEMP TABLE session (key TEXT PRIMARY KEY, value);
INSERT INTO session SELECT 'me', min(id) FROM agent;
CREATE VIEW urgent AS SELECT t.id, t.agent_id AS owner, strftime('%Y-%m', t.opened) AS month FROM ticket t WHERE t.priority = 1;
-- Urgent work that is not mine
WITH others AS (SELECT u.* FROM urgent u WHERE u.owner IS NOT (SELECT value FROM session WHERE key = 'me'))
SELECT coalesce(tm.name, '(nobody)') AS team, count(*) AS n, min(o.month)
FROM others o LEFT JOIN agent a ON a.id = o.owner LEFT JOIN team tm ON tm.id = a.team_id
GROUP BY 1 ORDER BY n DESC;
