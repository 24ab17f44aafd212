-- One row: where in the file `bullpen.db-tray` the commits that follow this database's last begin.
CREATE TABLE tray (lap BIGINT NOT NULL, start BIGINT NOT NULL, salt INTEGER NOT NULL);
INSERT INTO tray VALUES (0, 0, 0);
