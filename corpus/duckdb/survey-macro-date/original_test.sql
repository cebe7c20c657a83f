CREATE TYPE answer AS STRUCT(question VARCHAR, given VARCHAR);
CREATE TYPE channel AS ENUM ('web', 'phone', 'post');
CREATE MACRO tidy(s) AS trim(regexp_replace(s, '\s+', ' ', 'g'));
CREATE MACRO answer_to(answers, wanted) AS list_filter(answers, lambda a: a.question = wanted)[1].given;
CREATE MACRO years_since(s, upto := DATE '2031-01-01') AS date_diff('year', tidy(s)::DATE, upto);
CREATE TABLE responses (id BIGINT PRIMARY KEY, via channel NOT NULL, town VARCHAR, answers answer[], weight FLOAT DEFAULT 1.0);
INSERT INTO responses VALUES
  (1, 'post', 'Birchen', [{'question': 'moved', 'given': '2019-10-03'}, {'question': 'rooms', 'given': '3'}], 0.7),
  (2, 'web', 'Fenby', [{'question': 'moved', 'given': '2015-10-04'}, {'question': 'rooms', 'given': '1'}], 1.3),
  (3, 'post', 'Birchen', [{'question': 'moved', 'given': '2029-12-17'}, {'question': 'rooms', 'given': '1'}], 1.2),
  (4, 'phone', 'Dunmere', [{'question': 'moved', 'given': '2028-10-16'}, {'question': 'rooms', 'given': '7'}], 1.4),
  (5, 'post', 'Dunmere', [{'question': 'moved', 'given': '2012-08-17'}, {'question': 'rooms', 'given': '3'}], 1.0),
  (6, 'phone', 'Fenby', [{'question': 'moved', 'given': '2013-04-22'}, {'question': 'rooms', 'given': '3'}], 1.1),
  (7, 'post', 'Ashby', [{'question': 'moved', 'given': '2025-07-10'}, {'question': 'rooms', 'given': '7'}], 0.5),
  (8, 'post', 'Dunmere', [{'question': 'moved', 'given': '2022-07-16'}, {'question': 'rooms', 'given': '5'}], 0.5),
  (9, 'web', 'Corve', [{'question': 'moved', 'given': '2016-01-05'}, {'question': 'rooms', 'given': '5'}], 1.0),
  (10, 'phone', 'Elstow', [{'question': 'moved', 'given': '2016-07-18'}, {'question': 'rooms', 'given': '3'}], 0.5),
  (11, 'web', 'Fenby', [{'question': 'moved', 'given': '2012-12-04'}, {'question': 'rooms', 'given': '6'}], 0.7),
  (12, 'web', 'Elstow', [{'question': 'moved', 'given': '2022-11-07'}, {'question': 'rooms', 'given': '3'}], 0.7),
  (13, 'web', 'Birchen', [{'question': 'moved', 'given': '2015-01-02'}, {'question': 'rooms', 'given': '2'}], 1.1),
  (14, 'post', 'Birchen', [{'question': 'moved', 'given': '2023-12-03'}, {'question': 'rooms', 'given': '7'}], 1.2),
  (15, 'post', 'Birchen', [{'question': 'moved', 'given': '2013-01-12'}, {'question': 'rooms', 'given': '5'}], 0.5),
  (16, 'post', 'Elstow', [{'question': 'moved', 'given': '2015-02-23'}, {'question': 'rooms', 'given': '7'}], 1.1),
  (17, 'phone', 'Dunmere', [{'question': 'moved', 'given': '2019-04-09'}, {'question': 'rooms', 'given': '3'}], 1.4),
  (18, 'post', 'Elstow', [{'question': 'moved', 'given': '2023-05-09'}, {'question': 'rooms', 'given': '6'}], 0.8),
  (19, 'web', 'Fenby', [{'question': 'moved', 'given': '2012-03-02'}, {'question': 'rooms', 'given': '7'}], 0.6),
  (20, 'phone', 'Birchen', [{'question': 'moved', 'given': '2017-10-10'}, {'question': 'rooms', 'given': '1'}], 0.6),
  (21, 'phone', 'Dunmere', [{'question': 'moved', 'given': '2029-02-02'}, {'question': 'rooms', 'given': '6'}], 1.4),
  (22, 'post', 'Dunmere', [{'question': 'moved', 'given': '2014-12-16'}, {'question': 'rooms', 'given': '2'}], 1.2),
  (23, 'phone', 'Corve', [{'question': 'moved', 'given': '2013-01-23'}, {'question': 'rooms', 'given': '4'}], 0.6),
  (24, 'post', 'Ashby', [{'question': 'moved', 'given': '2018-08-01'}, {'question': 'rooms', 'given': '4'}], 0.7),
  (25, 'post', 'Ashby', [{'question': 'moved', 'given': '2026-03-08'}, {'question': 'rooms', 'given': '3'}], 0.7),
  (26, 'phone', 'Dunmere', [{'question': 'moved', 'given': '2010-06-12'}, {'question': 'rooms', 'given': '3'}], 1.0),
  (27, 'post', 'Birchen', [{'question': 'moved', 'given': '2013-03-24'}, {'question': 'rooms', 'given': '2'}], 1.4),
  (28, 'web', 'Fenby', [{'question': 'moved', 'given': '2023-01-26'}, {'question': 'rooms', 'given': '5'}], 1.1),
  (29, 'web', 'Dunmere', [{'question': 'moved', 'given': '2019-02-30'}, {'question': 'rooms', 'given': '4'}], 1.3),
  (30, 'web', 'Birchen', [{'question': 'moved', 'given': '2029-07-26'}, {'question': 'rooms', 'given': '1'}], 1.1),
  (31, 'phone', 'Corve', [{'question': 'moved', 'given': '2023-07-10'}, {'question': 'rooms', 'given': '1'}], 1.3),
  (32, 'web', 'Dunmere', [{'question': 'moved', 'given': '2015-10-25'}, {'question': 'rooms', 'given': '5'}], 0.5),
  (33, 'phone', 'Dunmere', [{'question': 'moved', 'given': '2013-09-28'}, {'question': 'rooms', 'given': '7'}], 1.3),
  (34, 'post', 'Dunmere', [{'question': 'moved', 'given': '2014-09-02'}, {'question': 'rooms', 'given': '5'}], 0.8),
  (35, 'web', 'Birchen', [{'question': 'moved', 'given': '2023-01-16'}, {'question': 'rooms', 'given': '3'}], 1.1),
  (36, 'web', 'Corve', [{'question': 'moved', 'given': '2016-12-15'}, {'question': 'rooms', 'given': '4'}], 1.4),
  (37, 'web', 'Dunmere', [{'question': 'moved', 'given': '2016-07-25'}, {'question': 'rooms', 'given': '5'}], 1.1),
  (38, 'web', 'Dunmere', [{'question': 'moved', 'given': '2022-04-26'}, {'question': 'rooms', 'given': '6'}], 0.8),
  (39, 'post', 'Dunmere', [{'question': 'moved', 'given': '2016-01-02'}, {'question': 'rooms', 'given': '6'}], 0.5),
  (40, 'phone', 'Elstow', [{'question': 'moved', 'given': '2029-07-13'}, {'question': 'rooms', 'given': '7'}], 1.3),
  (41, 'web', 'Dunmere', [{'question': 'moved', 'given': '2012-08-16'}, {'question': 'rooms', 'given': '5'}], 1.5),
  (42, 'phone', 'Ashby', [{'question': 'moved', 'given': '2027-09-23'}, {'question': 'rooms', 'given': '5'}], 0.5),
  (43, 'web', 'Fenby', [{'question': 'moved', 'given': '2025-11-06'}, {'question': 'rooms', 'given': '2'}], 0.6),
  (44, 'web', 'Dunmere', [{'question': 'moved', 'given': '2027-04-15'}, {'question': 'rooms', 'given': '4'}], 0.5),
  (45, 'phone', 'Ashby', [{'question': 'moved', 'given': '2016-05-24'}, {'question': 'rooms', 'given': '7'}], 1.2);
CREATE MACRO from_town(t) AS TABLE SELECT * FROM responses WHERE town = t OR t IS NULL;
SELECT via, histogram(town) FROM from_town(NULL) GROUP BY via ORDER BY via;
CREATE TABLE tenure AS
WITH flat AS (
  SELECT id, via, town, weight, years_since(answer_to(answers, 'moved')) AS years, answer_to(answers, 'rooms')::TINYINT AS rooms
  FROM from_town(NULL)
)
SELECT town, via, sum(years * weight) / sum(weight) AS mean_years, arg_max(id, rooms) AS largest, grouping(town, via) AS level
FROM flat
GROUP BY GROUPING SETS ((town, via), (town), ());
UNPIVOT tenure ON mean_years, largest INTO NAME measure VALUE amount;
